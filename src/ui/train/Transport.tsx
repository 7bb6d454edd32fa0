/** Play, pause, step, reset and fork, the timeline, and where the run stands. */
import { GitFork, History, Pause, Play, RotateCcw, StepForward } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { RunView } from '../../studio/state.ts';
import { studio } from '../../studio/studio.ts';
import {
  attempt,
  Button,
  Callout,
  formatCount,
  formatDuration,
  IconButton,
  ProgressBar,
} from '../kit/index.ts';
import { ForkDialog } from '../setup/ForkDialog.tsx';
import { selectedRun, useStudio } from '../useStudio.ts';
import { canTrain, follow, isActive, takeStep, togglePlay, toggleReplay } from './playback.ts';
import { Timeline } from './Timeline.tsx';
import { useView } from './view.ts';

export function Transport({ children }: { children?: ReactNode }): ReactNode {
  const run = useStudio(selectedRun);
  const replaying = useView((view) => view.replaying);
  const [forking, setForking] = useState(false);
  if (!run) return null;

  const { record, status } = run;
  const trainable = canTrain(status);
  const playing = trainable ? isActive(status) : replaying;
  const replayable = (run.history?.frames.length ?? 0) > 1;
  return (
    <>
      <div className="transport">
        <Button
          className="transport-play"
          variant="primary"
          icon={playing ? Pause : Play}
          onClick={() => togglePlay(run)}
        >
          {playing ? 'Pause' : trainable ? 'Play' : 'Replay'}
        </Button>
        {trainable && (
          <Button
            variant="quiet"
            icon={StepForward}
            title="Take one step"
            disabled={playing}
            onClick={() => takeStep(run)}
          >
            Step
          </Button>
        )}
        <IconButton
          icon={RotateCcw}
          label="Reset"
          title="Start again from step 0, as a new run"
          onClick={() => attempt(() => studio.reset(record.id))}
        />
        <Button
          variant="quiet"
          icon={GitFork}
          title="Go on from here with one change, as a new run"
          onClick={() => setForking(true)}
        >
          Fork
        </Button>
        <div className="transport-time">
          {trainable && (
            <IconButton
              icon={History}
              label="Replay"
              aria-pressed={replaying}
              disabled={!replayable}
              onClick={toggleReplay}
            />
          )}
          <Timeline run={run} />
          <Standing run={run} />
        </div>
        {record.recorded && <span className="badge">Recorded</span>}
        {children}
      </div>
      <Hindrance run={run} />
      {forking && <ForkDialog run={run} onClose={() => setForking(false)} />}
    </>
  );
}

function Standing({ run }: { run: RunView }): ReactNode {
  const playhead = useView((view) => view.playhead);
  return (
    <div className="standing number" data-testid="standing">
      <span>
        <strong>Step {formatCount(playhead ?? run.step)}</strong>
        <span className="muted"> / {formatCount(run.record.settings.steps)}</span>
      </span>
      {playhead === null ? (
        <span className="small muted truncate">{inWords(run)}</span>
      ) : (
        <button type="button" className="link small" onClick={follow}>
          Back to step {formatCount(run.step)}
        </button>
      )}
    </div>
  );
}

function inWords({ record, status, secondsLeft, nextPhase }: RunView): string {
  // Only where phases take turns of many steps does one last long enough to read.
  const doing = (record.settings.schedule === 'alternating' && nextPhase) || 'Training';
  switch (status) {
    case 'training':
      return secondsLeft === null ? doing : `${doing},  ${formatDuration(secondsLeft)} left`;
    case 'paused':
      return nextPhase ? `Paused; next: ${nextPhase}` : 'Paused';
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

/** Whatever stands between the run and its next step. */
function Hindrance({ run: { record, status, failure, progress } }: { run: RunView }): ReactNode {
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
    <div className="preparation card">
      <ProgressBar progress={progress} />
      <Button size="small" onClick={() => studio.pause(record.id)}>
        Cancel
      </Button>
    </div>
  );
}
