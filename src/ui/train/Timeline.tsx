/** The whole run as a bar: how far it has come, a tick for each frame, and the playhead. */
import type { KeyboardEvent, ReactNode } from 'react';
import type { RunView } from '../../studio/state.ts';
import { seek, shiftFrames } from './playback.ts';
import { useView } from './view.ts';

const FRAMES_BY_KEY: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  PageDown: -5,
  ArrowRight: 1,
  ArrowUp: 1,
  PageUp: 5,
};

/** The slider counts in steps, but only frames can be shown, so keys move by frames. */
function onKeyDown(event: KeyboardEvent): void {
  if (!Object.hasOwn(FRAMES_BY_KEY, event.key)) return;
  event.preventDefault();
  shiftFrames(FRAMES_BY_KEY[event.key]);
}

export type Timed = Pick<RunView, 'record' | 'step' | 'history'>;

export function Timeline({ run: { record, step, history } }: { run: Timed }): ReactNode {
  const shown = useView((view) => view.playhead) ?? step;
  const { steps } = record.settings;
  const frames = history?.frames ?? [];
  return (
    <div className="timeline">
      <svg viewBox={`0 0 ${steps} 20`} preserveAspectRatio="none" aria-hidden>
        <path className="timeline-track" d={`M0 10H${steps}`} />
        <path className="timeline-trained" d={`M0 10H${step}`} />
        <path className="timeline-shown" d={`M0 10H${shown}`} />
        <path
          className="timeline-frames"
          d={frames.map((frame) => `M${frame.step} 15v3`).join('')}
        />
      </svg>
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={`step ${shown} of ${steps}`}
        max={steps}
        value={shown}
        disabled={frames.length < 2}
        onChange={(event) => seek(event.target.valueAsNumber)}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}
