/** The little linear algebra that the measures need. */
import { emptyVectors, meanRow, type Vectors } from '../support/vectors.ts';

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** 0 if either has no length. */
export function cosine(a: Float32Array, b: Float32Array): number {
  return dot(a, b) / (Math.sqrt(dot(a, a) * dot(b, b)) || 1);
}

/** `target += factor * source` */
export function addScaled(target: Float64Array, factor: number, source: Float64Array): void {
  for (let i = 0; i < target.length; i++) target[i] += factor * source[i];
}

/** Between row `i` of `a` and row `j` of `b`. */
export function squaredDistance(a: Vectors, i: number, b: Vectors, j: number): number {
  const { size, data: x } = a;
  const y = b.data;
  let sum = 0;
  for (let p = i * size, q = j * size, end = p + size; p < end; p++, q++) {
    const difference = x[p] - y[q];
    sum += difference * difference;
  }
  return sum;
}

export function transpose(matrix: Vectors, out = emptyVectors(matrix.size, matrix.rows)): Vectors {
  const { rows, size, data } = matrix;
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < size; j++) out.data[j * rows + i] = data[i * size + j];
  }
  return out;
}

export function centred(vectors: Vectors, mean = meanRow(vectors)): Vectors {
  const { rows, size, data } = vectors;
  const out = emptyVectors(rows, size);
  for (let i = 0, at = 0; i < rows; i++) {
    for (let j = 0; j < size; j++, at++) out.data[at] = data[at] - mean[j];
  }
  return out;
}

/** The root mean square distance from the mean vector. */
export function spread(vectors: Vectors): number {
  const { data } = centred(vectors);
  return Math.sqrt(dot(data, data) / vectors.rows);
}

/**
 * The dot product of every row of `a` with every row of `b`: [a.rows, b.rows].
 * Most of the analyst's time goes here, so eight sums share each pass over memory.
 */
export function dotRows(a: Vectors, b: Vectors, out = emptyVectors(a.rows, b.rows)): Vectors {
  const { size, data: x } = a;
  const y = b.data;
  const z = out.data;
  const width = b.rows;
  const symmetric = a === b;
  for (let i = 0; i < a.rows; i += 4) {
    // At a ragged edge the last row is done more than once, which spares a second loop.
    const i1 = Math.min(i + 1, a.rows - 1);
    const i2 = Math.min(i + 2, a.rows - 1);
    const i3 = Math.min(i + 3, a.rows - 1);
    for (let j = symmetric ? i : 0; j < width; j += 2) {
      const j1 = Math.min(j + 1, width - 1);
      // prettier-ignore
      let s00 = 0, s01 = 0, s10 = 0, s11 = 0, s20 = 0, s21 = 0, s30 = 0, s31 = 0;
      // prettier-ignore
      const p0 = i * size, p1 = i1 * size, p2 = i2 * size, p3 = i3 * size, q0 = j * size, q1 = j1 * size;
      // prettier-ignore
      for (let k = 0; k < size; k++) {
        const y0 = y[(q0 + k) | 0], y1 = y[(q1 + k) | 0];
        const x0 = x[(p0 + k) | 0], x1 = x[(p1 + k) | 0], x2 = x[(p2 + k) | 0], x3 = x[(p3 + k) | 0];
        s00 += x0 * y0; s01 += x0 * y1;
        s10 += x1 * y0; s11 += x1 * y1;
        s20 += x2 * y0; s21 += x2 * y1;
        s30 += x3 * y0; s31 += x3 * y1;
      }
      // prettier-ignore
      {
        z[i * width + j] = s00; z[i * width + j1] = s01;
        z[i1 * width + j] = s10; z[i1 * width + j1] = s11;
        z[i2 * width + j] = s20; z[i2 * width + j1] = s21;
        z[i3 * width + j] = s30; z[i3 * width + j1] = s31;
      }
    }
  }
  if (symmetric) {
    for (let i = 1; i < width; i++) for (let j = 0; j < i; j++) z[i * width + j] = z[j * width + i];
  }
  return out;
}

/** Gives a function that solves `(matrix + ridge I) x = b`, for a positive semi-definite matrix. */
export function choleskySolver(matrix: Vectors, ridge: number): (b: Float64Array) => Float64Array {
  const { size } = matrix;
  const lower = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let rest = matrix.data[i * size + j];
      for (let k = 0; k < j; k++) rest -= lower[i * size + k] * lower[j * size + k];
      lower[i * size + j] =
        i === j ? Math.sqrt(Math.max(rest, 0) + ridge) : rest / lower[j * size + j];
    }
  }
  return (b) => {
    const x = b.slice();
    for (let i = 0; i < size; i++) {
      for (let k = 0; k < i; k++) x[i] -= lower[i * size + k] * x[k];
      x[i] /= lower[i * size + i];
    }
    for (let i = size - 1; i >= 0; i--) {
      for (let k = i + 1; k < size; k++) x[i] -= lower[k * size + i] * x[k];
      x[i] /= lower[i * size + i];
    }
    return x;
  };
}
