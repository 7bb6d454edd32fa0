/** Adds to a run's history without changing it in place, and bounds it however long the run. */
import type { Frame } from '../evaluation/frame.ts';
import type { History, LossPoint } from './record.ts';

export const MAX_FRAMES = 120;
export const MAX_LOSS_POINTS = 1000;

export const EMPTY_HISTORY: History = { sample: [], frames: [], losses: [] };

export function withFrame(history: History, frame: Frame): History {
  return { ...history, frames: inserted(history.frames, frame, MAX_FRAMES) };
}

export function withLosses(history: History, point: LossPoint): History {
  return { ...history, losses: inserted(history.losses, point, MAX_LOSS_POINTS) };
}

/** Forgets what came after a step, as when a run goes back to its checkpoint. */
export function upTo({ sample, frames, losses }: History, step: number): History {
  return {
    sample,
    frames: frames.filter((frame) => frame.step <= step),
    losses: losses.filter((point) => point.step <= step),
  };
}

/** The same figures and maps, with no sentence of the corpus and no cell of its table. */
export function withoutText({ sample, frames, losses }: History): History {
  return {
    sample: sample.map(({ style, partner }) => ({ text: '', style, partner })),
    frames: frames.map((frame) => ({ ...frame, rewrites: [] })),
    losses,
  };
}

export function hasText({ sample }: Pick<History, 'sample'>): boolean {
  return sample.some(({ text }) => text !== '');
}

/** The names of the user's columns that the maps' sentences have. */
export function columnsOf({ sample }: Pick<History, 'sample'>): string[] {
  // An empty cell is not kept, so only a full row has them all in the table's order.
  const rows = sample.map(({ columns = {} }) => Object.keys(columns));
  return [...new Set(rows.toSorted((a, b) => b.length - a.length).flat())];
}

/** Past the limit, the item whose loss leaves the smallest gap goes. The two ends never do. */
function inserted<T extends { step: number }>(items: T[], item: T, limit: number): T[] {
  const all = [
    ...items.filter(({ step }) => step < item.step),
    item,
    ...items.filter(({ step }) => step > item.step),
  ];
  if (all.length <= limit) return all;
  const gapWithout = (index: number): number => all[index + 1].step - all[index - 1].step;
  let densest = 1;
  for (let index = 2; index < all.length - 1; index++) {
    if (gapWithout(index) < gapWithout(densest)) densest = index;
  }
  return all.toSpliced(densest, 1);
}
