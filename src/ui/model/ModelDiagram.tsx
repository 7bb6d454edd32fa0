/** A run's model, whose phases can be taken one at a time, with each loss's equation and value. */
import { RotateCcw, StepForward } from 'lucide-react';
import { lazy, Suspense, type ReactNode } from 'react';
import { DIFFERENCE_EQUATIONS } from '../../methods/about-recurrent.ts';
import { splitEncoderAbout } from '../../methods/split-encoder/diagram.ts';
import type { PhaseAbout } from '../../methods/method.ts';
import { METHOD_ABOUTS } from '../../methods/index.ts';
import { settingsOfMethod } from '../../methods/settings.ts';
import type { RunView } from '../../studio/state.ts';
import { studio } from '../../studio/studio.ts';
import { attempt, Button, formatNumber } from '../kit/index.ts';
import { Drawing } from './Drawing.tsx';

const Equation = lazy(() => import('./Equation.tsx'));

export function ModelDiagram({ run }: { run: RunView }): ReactNode {
  const { settings } = run.record;
  const about =
    settings.method === 'split-encoder'
      ? splitEncoderAbout(settings)
      : METHOD_ABOUTS[settings.method];
  const next =
    run.status === 'paused' ? about.phases.find(({ key }) => key === run.nextPhase) : undefined;
  return (
    <div className="model">
      <div className="model-picture">
        <Drawing about={about} learning={next?.updates} />
        <PhaseButton run={run} next={next} />
      </div>
      <div className="model-phases">
        {about.phases.map((phase) => (
          <Phase key={phase.key} run={run} phase={phase} isNext={phase === next} />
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

function PhaseButton({ run, next }: { run: RunView; next?: PhaseAbout }): ReactNode {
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

interface PhaseProps {
  run: RunView;
  phase: PhaseAbout;
  isNext: boolean;
}

function Phase({ run, phase, isNext }: PhaseProps): ReactNode {
  const { settings, corpus } = run.record;
  const losses = phase.losses.filter(({ needsPairs }) => corpus.paired || !needsPairs);
  const values = { ...run.history?.losses.at(-1)?.losses, ...run.losses };
  const difference =
    settings.criticLoss === 'difference' &&
    settingsOfMethod(settings.method).includes('criticLoss');
  return (
    <section className="phase" aria-label={phase.label} aria-current={isNext ? 'step' : undefined}>
      <strong>{phase.label}</strong>
      <dl>
        {losses.map(({ key, label, equation, weight }) => (
          <div key={key}>
            <dt>
              {label} {weight && settings[weight] === 0 && <span className="badge">off</span>}
            </dt>
            <dd>
              <Suspense>
                <Equation tex={(difference && DIFFERENCE_EQUATIONS[key]) || equation} />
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
