/** Where a run stands: its step, the time left, its phase, and whatever holds it up. */
import type { ReactNode } from 'react';
import { methodOf } from '../../methods/index.ts';
import type { RunView } from '../../studio/state.ts';
import { studio } from '../../studio/studio.ts';
import { Button, Callout, formatCount, formatDuration, ProgressBar } from '../kit/index.ts';
import { follow } from './playback.ts';
import { useView } from './view.ts';

export function Standing({ run }: { run: RunView }): ReactNode {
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

function inWords({ status, secondsLeft }: RunView): string {
  switch (status) {
    case 'training':
      return secondsLeft === null ? 'Training' : `${formatDuration(secondsLeft)} left`;
    case 'paused':
      return 'Paused';
    case 'preparing':
      return 'Preparing';
    case 'queued':
      return 'Waiting in the queue';
    case 'finished':
      return 'Finished';
    case 'failed':
      return 'Stopped';
    case 'watching':
      return 'Open in another tab';
  }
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

export function Hindrance({ run }: { run: RunView }): ReactNode {
  const { record, status, failure, progress } = run;
  if (status === 'failed') {
    return (
      <Callout
        tone="error"
        actions={
          <Button size="small" onClick={() => studio.play(record.id)}>
            Retry
          </Button>
        }
      >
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
