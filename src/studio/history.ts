/** What runs have shown so far: kept in the studio's state, and stored as it grows. */
import type { Frame, SampleSentence } from '../evaluation/frame.ts';
import type { Advance } from './trainer/live-run.ts';
import type { HistoryUpdate } from '../storage/runs.ts';
import { upTo, withFrame, withLosses } from '../storage/history.ts';
import type { History } from '../storage/record.ts';
import { askStorage } from './storage/client.ts';
import { findRun, patchRun, runOf } from './store.ts';
import { announce } from './tabs.ts';

const storedFrames = new WeakSet<Frame>();

export async function historyOf(id: string): Promise<History> {
  if (!runOf(id).history) {
    const stored = await askStorage('loadHistory', id);
    for (const frame of stored.frames) storedFrames.add(frame);
    const { history, status, step } = runOf(id);
    if (!history) patchRun(id, { history: status === 'watching' ? stored : upTo(stored, step) });
  }
  return runOf(id).history!;
}

export function noteAdvance({ id, points, losses, ...advance }: Advance): void {
  const run = findRun(id);
  if (!run) return;
  patchRun(id, {
    ...advance,
    progress: null,
    losses: losses ?? points.at(-1)?.losses ?? run.losses,
    history: run.history && points.reduce(withLosses, run.history),
  });
}

export function noteFrame(id: string, frame: Frame, sample: SampleSentence[]): void {
  const history = findRun(id)?.history;
  if (!history) return;
  const known = history.sample.length > 0 ? history : { ...history, sample };
  patchRun(id, { history: withFrame(known, frame) });
}

/** Stores the newest frames, and shows them to other tabs. */
export function publishFrame(id: string, frame: Frame): void {
  const history = findRun(id)?.history;
  if (!history) return;
  announce({ type: 'frame', id, frame, sample: history.sample });
  // A failure here is reported by the next checkpoint, which takes these frames along.
  storeHistory(history, (update) => askStorage('saveHistory', { id, history: update })).catch(
    () => {},
  );
}

/** Hands `store` the history without the frames that are stored already. */
export async function storeHistory<T>(
  history: History,
  store: (update: HistoryUpdate) => Promise<T>,
): Promise<T> {
  const frames = history.frames.filter((frame) => !storedFrames.has(frame));
  const frameSteps = history.frames.map(({ step }) => step);
  const result = await store({ ...history, frames, frameSteps });
  for (const frame of frames) storedFrames.add(frame);
  return result;
}

/** Takes the view of a run back to the step of a checkpoint. */
export function rewind(id: string, step: number): void {
  const run = findRun(id);
  if (!run || run.step === step) return;
  const history = run.history && upTo(run.history, step);
  patchRun(id, { step, history, losses: history?.losses.at(-1)?.losses ?? {} });
}
