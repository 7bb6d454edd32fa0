/** What the probes share: standardised inputs, and probabilities out. */
import { range } from '../support/arrays.ts';
import { emptyVectors, meanRow, rowOf, type Vectors } from '../support/vectors.ts';
import { centred } from './matrix.ts';

/** Gives a function that sets each dimension to mean 0 and deviation 1, as measured on `fitting`. */
export function standardiser(fitting: Vectors): (vectors: Vectors) => Vectors {
  const { rows, size } = fitting;
  const mean = meanRow(fitting);
  const squares = new Float64Array(size);
  const { data } = centred(fitting, mean);
  for (let i = 0, at = 0; i < rows; i++)
    for (let j = 0; j < size; j++) squares[j] += data[at++] ** 2;
  const scales = squares.map((square) => (square > 0 ? Math.sqrt(rows / square) : 1));
  return (vectors) => {
    const out = centred(vectors, mean);
    for (let i = 0, at = 0; i < out.rows; i++)
      for (let j = 0; j < size; j++) out.data[at++] *= scales[j];
    return out;
  };
}

/** Adds a last dimension that is always 1, so that a bias is a weight like any other. */
export function withOnes(vectors: Vectors): Vectors {
  const out = emptyVectors(vectors.rows, vectors.size + 1);
  out.data.fill(1);
  for (let row = 0; row < out.rows; row++) out.data.set(rowOf(vectors, row), row * out.size);
  return out;
}

/** Turns each row of logits into probabilities, in place. */
export function softmax(logits: Vectors): Vectors {
  const { size, data } = logits;
  for (let start = 0; start < data.length; start += size) {
    const end = start + size;
    let top = -Infinity;
    let total = 0;
    for (let at = start; at < end; at++) top = Math.max(top, data[at]);
    for (let at = start; at < end; at++) total += data[at] = Math.exp(data[at] - top);
    for (let at = start; at < end; at++) data[at] /= total;
  }
  return logits;
}

export function likeliest({ rows, size, data }: Vectors): Int32Array {
  return Int32Array.from(range(rows), (row) => {
    let best = 0;
    for (let j = 1; j < size; j++) if (data[row * size + j] > data[row * size + best]) best = j;
    return best;
  });
}
