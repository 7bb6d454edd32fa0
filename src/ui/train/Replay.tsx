/** The transport of a run that can only be looked at. */
import { Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, formatCount } from '../kit/index.ts';
import { toggleReplay, useReplay } from './playback.ts';
import { Timeline, type Timed } from './Timeline.tsx';
import { useView } from './view.ts';

export function Replay({ run }: { run: Timed }): ReactNode {
  const replaying = useView((view) => view.replaying);
  const step = useView((view) => view.playhead) ?? run.step;
  useReplay();
  return (
    <div className="replay row">
      <Button
        className="transport-play"
        variant="primary"
        size="small"
        icon={replaying ? Pause : Play}
        disabled={run.history!.frames.length < 2}
        onClick={toggleReplay}
      >
        {replaying ? 'Pause' : 'Replay'}
      </Button>
      <Timeline run={run} />
      <strong className="number">Step {formatCount(step)}</strong>
    </div>
  );
}
