/** t-SNE's input side: how strongly each vector should stay near each of its neighbours. */
import { range } from '../support/arrays.ts';
import { rowOf, type Vectors } from '../support/vectors.ts';
import { centred } from './matrix.ts';
import { dotRows } from './simd/products.ts';

const PERPLEXITY = 30;

/** Each pair once. The weights of both directions of all pairs sum to 1. */
export interface Affinities {
  from: Int32Array;
  to: Int32Array;
  weights: Float32Array;
}

export function affinitiesOf(vectors: Vectors): Affinities {
  const { rows } = vectors;
  const perplexity = Math.max(1, Math.min(PERPLEXITY, (rows - 1) / 3));
  const count = Math.min(rows - 1, Math.floor(3 * perplexity + 1));
  const offsets = centred(vectors);
  const matrix = dotRows(offsets, offsets);
  const squares = Float32Array.from(range(rows), (i) => matrix.data[i * rows + i]);

  // Each row of dot products is overwritten, by distances and then by conditional probabilities.
  const neighbourhoods = range(rows).map((i) => {
    const row = rowOf(matrix, i);
    for (let j = 0; j < rows; j++) row[j] = squares[i] + squares[j] - 2 * row[j];
    row[i] = Infinity;
    const neighbours = nearest(row, count);
    const weights = neighbourWeights(row, neighbours, perplexity);
    row.fill(0);
    for (let k = 0; k < count; k++) row[neighbours[k]] = weights[k];
    return neighbours;
  });

  const from = new Int32Array(rows * count);
  const to = new Int32Array(rows * count);
  const weights = new Float32Array(rows * count);
  let pairs = 0;
  neighbourhoods.forEach((neighbours, i) => {
    for (const j of neighbours) {
      const [there, back] = [matrix.data[i * rows + j], matrix.data[j * rows + i]];
      if (there === 0 || (back > 0 && j < i)) continue;
      from[pairs] = i;
      to[pairs] = j;
      weights[pairs++] = (there + back) / (2 * rows);
    }
  });
  return { from: from.slice(0, pairs), to: to.slice(0, pairs), weights: weights.slice(0, pairs) };
}

/** The indices of the `count` least distances, in no order: Hoare's selection. */
export function nearest(distances: Float32Array, count: number): Int32Array {
  const order = new Int32Array(distances.length);
  for (let i = 0; i < order.length; i++) order[i] = i;
  for (let low = 0, high = order.length - 1; low < high;) {
    const pivot = distances[order[count]];
    let i = low;
    let j = high;
    while (i <= j) {
      while (distances[order[i]] < pivot) i++;
      while (distances[order[j]] > pivot) j--;
      if (i > j) break;
      const held = order[i];
      order[i++] = order[j];
      order[j--] = held;
    }
    if (j < count) low = i;
    if (i > count) high = j;
  }
  return order.slice(0, count);
}

/** A Gaussian over the neighbours, as wide as gives it the perplexity. Sums to 1. */
export function neighbourWeights(
  squaredDistances: Float32Array,
  neighbours: Int32Array,
  perplexity: number,
): Float64Array {
  const count = neighbours.length;
  const gaps = new Float64Array(count);
  let least = Infinity;
  let widest = 0;
  for (let k = 0; k < count; k++)
    least = Math.min(least, (gaps[k] = squaredDistances[neighbours[k]]));
  for (let k = 0; k < count; k++) widest = Math.max(widest, (gaps[k] -= least));

  const weights = new Float64Array(count);
  let total = 0;
  // Newton's method on the logarithm of the precision, with ever shorter steps allowed.
  let precision = widest > 0 ? 5 / widest : 0;
  for (let reach = 2; reach > 0.01; reach *= 0.85) {
    let first = 0;
    let second = 0;
    total = 0;
    for (let k = 0; k < count; k++) {
      const energy = precision * gaps[k];
      total += weights[k] = Math.exp(-energy);
      first += weights[k] * energy;
      second += weights[k] * energy * energy;
    }
    const excessEntropy = Math.log(total / perplexity) + first / total;
    const variance = second / total - (first / total) ** 2;
    if (Math.abs(excessEntropy) < 1e-4 || !(variance > 0)) break;
    precision *= Math.exp(Math.max(-reach, Math.min(reach, excessEntropy / variance)));
  }
  for (let k = 0; k < count; k++) weights[k] /= total;
  return weights;
}
