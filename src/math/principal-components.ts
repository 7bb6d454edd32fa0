/** Fewer dimensions that keep the most variance, by orthogonal iteration. */
import { Random } from '../support/random.ts';
import { emptyVectors, rowOf, type Vectors } from '../support/vectors.ts';
import { centred, dot } from './matrix.ts';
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

/** Gram-Schmidt, in place. */
function orthonormalise(directions: Vectors): Vectors {
  for (let i = 0; i < directions.rows; i++) {
    const row = rowOf(directions, i);
    for (let j = 0; j < i; j++) {
      const earlier = rowOf(directions, j);
      const overlap = dot(row, earlier);
      for (let k = 0; k < row.length; k++) row[k] -= overlap * earlier[k];
    }
    const length = Math.sqrt(dot(row, row)) || 1;
    for (let k = 0; k < row.length; k++) row[k] /= length;
  }
  return directions;
}
