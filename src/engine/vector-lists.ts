import type { Encoded } from '../models/model.ts';
import { range } from '../support/arrays.ts';
import { rowOf } from '../support/vectors.ts';

/** Each sentence's vectors as plain numbers. A baseline has no style space, so its `style` is empty. */
export function asLists({ style, content }: Encoded): { style: number[]; content: number[] }[] {
  return range(content.rows).map((row) => ({
    style: style ? [...rowOf(style, row)] : [],
    content: [...rowOf(content, row)],
  }));
}
