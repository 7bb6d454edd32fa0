/** Play, pause, step, reset and fork, and the timeline. */
import { GitFork, History, Pause, Play, RotateCcw, StepForward, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunView } from '../../studio/state.ts';
import { studio } from '../../studio/studio.ts';
import { attempt, Button, IconButton } from '../kit/index.ts';
import { ForkDialog } from '../setup/ForkDialog.tsx';
import { stopPresenting, usePresenting } from '../shell/presenting.ts';
import { selectedRun, useStudio } from '../useStudio.ts';
import { canTrain, isActive, takeStep, togglePlay, toggleReplay } from './playback.ts';
import { FailureOrProgress, Phases, StepCount } from './RunStatus.tsx';
import { Timeline } from './Timeline.tsx';
import { useView } from './view.ts';

export function Transport(): ReactNode {
  const run = useStudio(selectedRun);
  const replaying = useView((view) => view.replaying);
  const presenting = usePresenting();
  if (!run) return null;

  const trainable = canTrain(run.status);
  const playing = trainable ? isActive(run.status) : replaying;
  const replayable = (run.history?.frames.length ?? 0) > 1;
  return (
    <div className="transport">
      <div className="transport-controls row wrap">
        <Button
          className="transport-play"
          variant="primary"
          icon={playing ? Pause : Play}
          disabled={!trainable && !replayable}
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
        {!presenting && <ResetAndFork run={run} />}
        <div className="transport-time row">
          <Timeline run={run} />
          {trainable && (
            <IconButton
              icon={History}
              label="Replay"
              title="Replay the run so far"
              aria-pressed={replaying}
              disabled={!replayable}
              onClick={toggleReplay}
            />
          )}
          <StepCount run={run} />
        </div>
        {run.record.recorded && (
          <span className="badge" title="Trained in advance, by npm run example">
            Recorded
          </span>
        )}
        {presenting && <IconButton icon={X} label="Stop presenting" onClick={stopPresenting} />}
      </div>
      <Phases run={run} />
      <FailureOrProgress run={run} />
    </div>
  );
}

/** The two ways to make a new run from this one. Neither touches it. */
function ResetAndFork({ run }: { run: RunView }): ReactNode {
  return (
    <>
      <Button
        variant="quiet"
        icon={RotateCcw}
        title="Start again from step 0, as a new run"
        onClick={() => attempt(() => studio.reset(run.record.id))}
      >
        Reset
      </Button>
      <Button
        variant="quiet"
        icon={GitFork}
        title="Go on from here with one change, as a new run"
        dialog={(close) => <ForkDialog run={run} onClose={close} />}
      >
        Fork
      </Button>
    </>
  );
}
