/** Where a run stands: its step, the time left, its phase, and whatever holds it up. */
import type { ReactNode } from 'react';
import { methodOf } from '../../methods/index.ts';
import type { RunStatus, RunView } from '../../studio/state.ts';
import { studio } from '../../studio/studio.ts';
import { Button, Callout, formatCount, formatDuration, ProgressBar } from '../kit/index.ts';
import { follow } from './playback.ts';
import { useView } from './view.ts';

export function StepCount({ run }: { run: RunView }): ReactNode {
  const playhead = useView((view) => view.playhead);
  return (
    <div className="standing number" data-testid="standing">
      <span>
        <strong>Step {formatCount(playhead ?? run.step)}</strong>
        <span className="muted"> / {formatCount(run.record.settings.steps)}</span>
      </span>
      {playhead === null ? (
        <span className="small muted">{inWords(run)}</span>
      ) : (
        <button type="button" className="link small" onClick={follow}>
          Back to step {formatCount(run.step)}
        </button>
      )}
    </div>
  );
}

const STATUS_WORDS: Record<RunStatus, string> = {
  queued: 'Waiting in the queue',
  preparing: 'Preparing',
  training: 'Training',
  paused: 'Paused',
  finished: 'Finished',
  failed: 'Stopped',
  watching: 'Open in another tab',
};

function inWords({ status, secondsLeft }: RunView): string {
  const timed = status === 'training' && secondsLeft !== null;
  return timed ? `${formatDuration(secondsLeft)} left` : STATUS_WORDS[status];
}

/** The phases that last for many steps, and so are worth reading. */
export function Phases({ run: { record, nextPhase } }: { run: RunView }): ReactNode {
  const { settings } = record;
  const phases = methodOf(settings)
    .phases(settings)
    .filter(({ lasting }) => lasting);
  if (phases.length < 2) return null;
  return (
    <ol className="phase-strip" aria-label="Phases">
      {phases.map(({ key, label, explanation }) => (
        <li key={key} aria-current={key === nextPhase ? 'step' : undefined} title={explanation}>
          {label}
        </li>
      ))}
    </ol>
  );
}

export function FailureOrProgress({ run }: { run: RunView }): ReactNode {
  const { record, status, failure, progress } = run;
  if (status === 'failed') {
    const retry = (
      <Button size="small" onClick={() => studio.play(record.id)}>
        Retry
      </Button>
    );
    return (
      <Callout tone="error" actions={retry}>
        {failure}
      </Callout>
    );
  }
  if (!progress) return null;
  return (
    <div className="preparation">
      <ProgressBar progress={progress} />
      <Button size="small" onClick={() => studio.pause(record.id)}>
        Cancel
      </Button>
    </div>
  );
}
