/** The scorecard in plain words: what it comes to, what is off, and what it does not cover. */
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { diagnoseFrame } from '../../../evaluation/findings.ts';
import { strongestProbe, type Frame, type Probes } from '../../../evaluation/frame.ts';
import { studioStore } from '../../../studio/studio.ts';
import { selectedRun } from '../../useStudio.ts';
import { useScene } from '../scene.ts';

/** `brief` gives only the first headline of what is off, for when the room is needed. */
export function Diagnosis({ brief }: { brief: boolean }): ReactNode {
  const { frame, sample, styles, record, method } = useScene();
  if (!frame) return null;
  // Read, not followed: only those up to the frame count, and the losses change with every step.
  const losses = selectedRun(studioStore.getState())?.history?.losses ?? [];
  const findings = diagnoseFrame(frame, { settings: record.settings, styles, sample, losses }).map(
    ({ kind, title, explanation }) => (
      <div key={kind} className="finding small">
        <strong>
          <TriangleAlert aria-hidden /> {title}
        </strong>
        {!brief && <p>{explanation}</p>}
      </div>
    ),
  );
  if (brief) return findings[0];
  return (
    <section className="diagnosis column card" aria-label="Diagnosis">
      <div className="rail-head">
        <h2 className="eyebrow">In plain words</h2>
      </div>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so keys must reach it */}
      <div className="diagnosis-body scrolls" tabIndex={0}>
        {findings.length > 0 ? findings : <Summary {...frame} />}
        {method.caveat && <p className="small muted">{method.caveat}</p>}
      </div>
    </section>
  );
}

const percent = (share: number): ReactNode => <strong>{Math.round(100 * share)}%</strong>;
const best = (probes: Probes): ReactNode => percent(strongestProbe(probes).value);

function Summary({ scores: { style, content }, strong }: Frame): ReactNode {
  return (
    <p>
      {strong ? 'The better' : 'A quick'} probe names the style {best(style ?? content)} of the time
      from the {style ? <>style vector, and {best(content)} from the content</> : 'content'} vector.
      Guessing gets {percent(content.linearProbe.chance)}.
    </p>
  );
}
