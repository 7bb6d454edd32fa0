/** A run's model, whose phases can be taken one at a time, with each loss's equation and value. */
import { RotateCcw, StepForward } from 'lucide-react';
import { lazy, Suspense, type ReactNode } from 'react';
import { methodOf } from '../../methods/index.ts';
import type { Phase } from '../../methods/method.ts';
import type { RunView } from '../../studio/state.ts';
import { studio } from '../../studio/studio.ts';
import { attempt, Button, formatNumber } from '../kit/index.ts';
import { Drawing } from './Drawing.tsx';

const Equation = lazy(() => import('./Equation.tsx'));

export function ModelDiagram({ run }: { run: RunView }): ReactNode {
  const { settings } = run.record;
  const method = methodOf(settings);
  const phases = method.phases(settings);
  const next =
    run.status === 'paused' ? phases.find(({ key }) => key === run.nextPhase) : undefined;
  return (
    <div className="model">
      <div className="model-picture">
        <Drawing method={method} learning={next?.updates} />
        <PhaseButton run={run} next={next} />
      </div>
      <div className="model-phases">
        {phases.map((phase) => (
          <PhaseCard key={phase.key} run={run} phase={phase} isNext={phase === next} />
        ))}
      </div>
      <p className="small muted">
        {next && 'The lit parts learn in the next phase. '}
        <var>x</var> is a sentence and <var>y</var> its style, one of <var>K</var>; <var>c</var> and{' '}
        <var>s</var> are its vectors, <var>c′</var> and <var>s′</var> its partner’s, and{' '}
        <var>j</var> counts the other sentences of the batch.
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
      onClick={() => studio.stepPhase(id)}
    >
      {next ? `Take the ${next.label[0].toLowerCase()}${next.label.slice(1)}` : 'Take one phase'}
    </Button>
  );
}

interface PhaseCardProps {
  run: RunView;
  phase: Phase;
  isNext: boolean;
}

function PhaseCard({ run, phase, isNext }: PhaseCardProps): ReactNode {
  const { corpus } = run.record;
  const losses = phase.losses.filter(({ needsPairs }) => corpus.paired || !needsPairs);
  const values = { ...run.history?.losses.at(-1)?.losses, ...run.losses };
  return (
    <section className="phase" aria-label={phase.label} aria-current={isNext ? 'step' : undefined}>
      <strong>{phase.label}</strong>
      <dl>
        {losses.map(({ key, label, equation, off }) => (
          <div key={key}>
            <dt>
              {label} {off && <span className="badge">off</span>}
            </dt>
            <dd>
              <Suspense>
                <Equation tex={equation} />
              </Suspense>
            </dd>
            <dd className="number">{formatNumber(values[key], 3)}</dd>
          </div>
        ))}
      </dl>
      <p className="small muted">{phase.explanation}</p>
    </section>
  );
}
