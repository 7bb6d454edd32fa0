/** What a training step learns from. */
import type { Ids } from '../text/vocabulary.ts';

export interface Example {
  ids: Ids;
  style: number;
  /** Examples of one group say the same. */
  group: number | null;
}

export interface Batch {
  sentences: Ids[];
  styles: number[];
  /** If so, each row of the first half has its partner at the same place in the second half. */
  paired: boolean;
}

export function partnerOf(row: number, rows: number): number {
  return (row + rows / 2) % rows;
}

/** A batch's rows, from items that are all pairs or all single examples. */
export function rowsOf<T extends Example>(items: T[][]): T[] {
  return items[0].flatMap((_, member) => items.map((item) => item[member]));
}

export function batchOf(items: Example[][]): Batch {
  const rows = rowsOf(items);
  return {
    sentences: rows.map(({ ids }) => ids),
    styles: rows.map(({ style }) => style),
    paired: items[0].length === 2,
  };
}
