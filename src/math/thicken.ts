/**
 * A well-trained space of two styles is all but a line, crowded at both ends. t-SNE evens crowding
 * out, and would draw that as one long snake. With some thickness, a crowd shows as a cloud.
 */
import { Random } from '../support/random.ts';
import { emptyVectors, rowOf, type Vectors } from '../support/vectors.ts';
import { centred, dot } from './matrix.ts';
import { principalComponents } from './principal-components.ts';

/** The least variance away from a space's main axis, as a share of all its variance. */
const LEAST_THICKNESS = 0.15;
const JITTER_SIZE = 4;

/** Adds dimensions of jitter, if the space is too thin. It knows no labels, and a row's is fixed. */
export function thickened(vectors: Vectors): Vectors {
  const { rows, size } = vectors;
  const variance = varianceOf(vectors);
  const offAxis = variance - varianceOf(principalComponents(vectors, 1));
  const lacking = LEAST_THICKNESS * variance - offAxis;
  if (!(lacking > 0)) return vectors;

  const random = new Random(0, 'jitter');
  const deviation = Math.sqrt(lacking / JITTER_SIZE);
  const thick = emptyVectors(rows, size + JITTER_SIZE);
  for (let i = 0; i < rows; i++) {
    const row = rowOf(thick, i);
    row.set(rowOf(vectors, i));
    for (let j = size; j < row.length; j++) row[j] = deviation * random.normal();
  }
  return thick;
}

function varianceOf(vectors: Vectors): number {
  const { data, rows } = centred(vectors);
  return dot(data, data) / rows;
}
