/** Fewer dimensions that keep the most variance, by orthogonal iteration. */
import { Random } from '../support/random.ts';
import { emptyVectors, type Vectors } from '../support/vectors.ts';
import { centred, orthonormalise } from './matrix.ts';
import { dotColumns, dotRows } from './simd/products.ts';

/** Few rounds are enough for the directions to span nearly the best subspace. */
const ROUNDS = 12;

/** The vectors along their `count` principal directions; unchanged if they have no more than that. */
export function principalComponents(vectors: Vectors, count: number, rounds = ROUNDS): Vectors {
  if (vectors.size <= count) return vectors;
  const offsets = centred(vectors);
  const covariance = dotColumns(offsets);
  const random = new Random(0, 'principal components');
  let directions = emptyVectors(count, vectors.size);
  directions.data = directions.data.map(() => random.normal());
  for (let round = 0; round < rounds; round++) {
    directions = orthonormalise(dotRows(directions, covariance));
  }
  return dotRows(offsets, directions);
}
