/** Moves the playhead and the run. The transport's buttons and the presenter's keys share it. */
import { useEffect } from 'react';
import type { Frame } from '../../evaluation/frame.ts';
import type { RunStatus, RunView } from '../../studio/state.ts';
import { studio, studioStore } from '../../studio/studio.ts';
import { selectedRun } from '../useStudio.ts';
import { setView, useView } from './view.ts';

const REPLAY_MS = 12_000;

export const isActive = (status: RunStatus): boolean =>
  status === 'training' || status === 'preparing' || status === 'queued';

export const canTrain = (status: RunStatus): boolean =>
  status !== 'finished' && status !== 'watching';

function framesNow(): Frame[] {
  return useView.getState().recording ?? selectedRun(studioStore.getState())?.history?.frames ?? [];
}

/** A replay takes about as long however many frames the run has. */
export function replayFrameMs(): number {
  return Math.min(600, REPLAY_MS / framesNow().length);
}

/** Shows the frame nearest to a step. On the newest, the view follows the run again. */
export function seek(step: number): void {
  const steps = framesNow().map((frame) => frame.step);
  const nearest = steps.toSorted((a, b) => Math.abs(a - step) - Math.abs(b - step))[0];
  setView({ playhead: nearest === steps.at(-1) ? null : nearest, replaying: false });
}

export function follow(): void {
  setView({ playhead: null, replaying: false });
}

function stepOfFrame(offset: number): number | null {
  const frames = framesNow();
  const playhead = useView.getState().playhead ?? Infinity;
  const index = Math.max(0, frames.findLastIndex(({ step }) => step <= playhead) + offset);
  return index >= frames.length - 1 ? null : frames[index].step;
}

export function shiftFrames(offset: number): void {
  setView({ playhead: stepOfFrame(offset), replaying: false });
}

export function toggleReplay(): void {
  const { replaying, playhead } = useView.getState();
  if (replaying) setView({ replaying: false });
  else setView({ replaying: true, playhead: playhead ?? framesNow()[0]?.step ?? null });
}

export function useReplay(): void {
  const replaying = useView((view) => view.replaying);
  useEffect(() => {
    if (!replaying) return undefined;
    const timer = setInterval(() => {
      const playhead = stepOfFrame(1);
      setView({ playhead, replaying: playhead !== null });
    }, replayFrameMs());
    return () => clearInterval(timer);
  }, [replaying]);
}

/** Trains or pauses; a run that cannot train is replayed. */
export function togglePlay({ record, status }: RunView): void {
  if (!canTrain(status)) return toggleReplay();
  if (isActive(status)) return studio.pause(record.id);
  follow();
  return studio.play(record.id);
}

export function takeStep({ record }: RunView): void {
  follow();
  studio.step(record.id);
}
