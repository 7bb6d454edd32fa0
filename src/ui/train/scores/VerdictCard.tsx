/** What a report comes to, and a button for its next step. */
import type { ReactNode } from 'react';
import { findingsBeside } from '../../../evaluation/report-rows.ts';
import type { Action, EvaluationOptions, Report } from '../../../evaluation/report.ts';
import { PRESETS } from '../../../methods/presets.ts';
import { aboutSetting, type SettingKey } from '../../../methods/settings.ts';
import { studio } from '../../../studio/studio.ts';
import { setUpOn } from '../../data/train-on.ts';
import { attempt, Button, Callout } from '../../kit/index.ts';
import { choosePreset } from '../../setup/draft.ts';
import { useScene } from '../scene.ts';

interface VerdictCardProps {
  report: Report;
  busy: boolean;
  onEvaluate: (changes: Partial<EvaluationOptions>) => void;
  /** The next step is elsewhere on the page. */
  onLeave: () => void;
}

export function VerdictCard({ report, busy, onEvaluate, onLeave }: VerdictCardProps): ReactNode {
  const { record } = useScene();
  const { verdict, findings } = report;
  const { advice, action } = verdict.next;

  async function act(chosen: Action): Promise<void> {
    if (chosen.kind === 'evaluate') return onEvaluate(chosen.options);
    onLeave();
    if (chosen.kind === 'resume') return void studio.play(record.id);
    if (chosen.kind === 'fork')
      return void studio.play(await studio.fork(record.id, chosen.changes, true));
    // Another preset may need a download, so the user sees its cost first.
    setUpOn(record.corpus.id);
    choosePreset(chosen.preset);
  }

  return (
    <>
      <section className="verdict stack" aria-label="Verdict">
        <h3>{verdict.title}</h3>
        <ul className="small">
          {verdict.reasons.map((reason) => (
            <li key={reason}>{reason}</li>
          ))}
        </ul>
        <div className="row">
          <p>
            <b>Next:</b> {advice}
          </p>
          {action && (
            <Button
              className="push"
              variant="primary"
              size="small"
              disabled={busy}
              onClick={() => attempt(() => act(action))}
            >
              {labelOf(action)}
            </Button>
          )}
        </div>
      </section>
      {findingsBeside(verdict, findings).map(({ kind, title, explanation }) => (
        <Callout key={kind} tone="warning">
          <b>{title}.</b> {explanation}
        </Callout>
      ))}
    </>
  );
}

function labelOf(action: Action): string {
  if (action.kind === 'resume') return 'Train on';
  if (action.kind === 'preset') return `Set up ${PRESETS[action.preset].label}`;
  if (action.kind === 'evaluate')
    return 'judge' in action.options ? 'Ask a judge' : 'Score the test split';
  const changes = Object.entries(action.changes).map(
    ([key, value]) => `${aboutSetting(key as SettingKey).label.toLowerCase()} ${value}`,
  );
  return `Fork with ${changes.join(', ')}`;
}
