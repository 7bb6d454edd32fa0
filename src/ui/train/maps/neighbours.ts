/** Nearest neighbours in the full space, which a flat map can only suggest. */
import { squaredDistance } from '../../../math/matrix.ts';
import { range } from '../../../support/arrays.ts';
import type { Vectors } from '../../../support/vectors.ts';

export function neighboursOf(
  vectors: Vectors,
  row: number,
  count: number,
): { index: number; distance: number }[] {
  return range(vectors.rows)
    .filter((index) => index !== row)
    .map((index) => ({ index, distance: Math.sqrt(squaredDistance(vectors, row, vectors, index)) }))
    .sort((a, b) => a.distance - b.distance)
    .slice(0, count);
}
