/** A run's model, whose phases can be taken one at a time, with each loss's equation and value. */
import { RotateCcw, StepForward } from 'lucide-react';
import { lazy, Suspense, type ReactNode } from 'react';
import type { Phase } from '../../methods/method.ts';
import type { RunView } from '../../studio/state.ts';
import { studio } from '../../studio/studio.ts';
import { attempt, Button, formatNumber } from '../kit/index.ts';
import { Drawing } from '../model/Drawing.tsx';
import { selectedRun, useStudio } from '../useStudio.ts';
import { follow } from './playback.ts';
import { useScene } from './scene.ts';

const Equation = lazy(() => import('../model/Equation.tsx'));

export function ModelDiagram(): ReactNode {
  const run = useStudio(selectedRun)!;
  const { settings, corpus } = run.record;
  const { method, frame, newest } = useScene();
  const phases = method.phases(settings);
  const next =
    run.status === 'paused' ? phases.find(({ key }) => key === run.nextPhase) : undefined;
  const rewound = frame && frame !== newest;
  const values = rewound ? frame.losses : { ...run.history?.losses.at(-1)?.losses, ...run.losses };
  return (
    <div className="model">
      <div className="model-picture">
        <Drawing method={method} learning={next?.updates} />
        <PhaseButton run={run} next={next} />
      </div>
      <div className="phases">
        {phases.map((phase) => (
          <section
            key={phase.key}
            className="phase"
            aria-label={phase.label}
            aria-current={phase === next ? 'step' : undefined}
          >
            <strong>{phase.label}</strong>
            <dl>
              {phase.losses
                .filter(({ needsPairs }) => corpus.paired || !needsPairs)
                .map(({ key, ...loss }) => (
                  <Loss key={key} {...loss} value={values[key]} />
                ))}
            </dl>
            <p className="small muted">{phase.explanation}</p>
          </section>
        ))}
      </div>
      <p className="small muted">
        {next && 'The lit parts learn in the next phase. '}
        <var>x</var> is a sentence and <var>y</var> its style, one of <var>K</var>; <var>c</var> and{' '}
        <var>s</var> are its vectors, <var>c′</var> and <var>s′</var> its partner’s, and{' '}
        <var>j</var> counts the rest of the batch.
      </p>
    </div>
  );
}

function PhaseButton({ run, next }: { run: RunView; next?: Phase }): ReactNode {
  const { id } = run.record;
  if (run.status === 'finished') {
    return (
      <Button size="small" icon={RotateCcw} onClick={() => attempt(() => studio.reset(id))}>
        Step through a new copy
      </Button>
    );
  }
  return (
    <Button
      size="small"
      variant="primary"
      icon={StepForward}
      disabled={run.status === 'watching'}
      onClick={() => {
        follow();
        studio.stepPhase(id);
      }}
    >
      {next ? `Take the ${next.label[0].toLowerCase()}${next.label.slice(1)}` : 'Take one phase'}
    </Button>
  );
}

type LossProps = Omit<Phase['losses'][number], 'key'> & { value?: number };

function Loss({ label, equation, off, value }: LossProps): ReactNode {
  return (
    <div>
      <dt className="small">
        {label} {off && <span className="badge">off</span>}
      </dt>
      <dd>
        <Suspense>
          <Equation tex={equation} />
        </Suspense>
      </dd>
      <dd className="number">{formatNumber(value, 3)}</dd>
    </div>
  );
}
