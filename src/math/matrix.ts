/** The little linear algebra that the measures need. */
import { emptyVectors, meanRow, rowOf, type Vectors } from '../support/vectors.ts';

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

export function transpose({ rows, size, data }: Vectors): Vectors {
  const out = emptyVectors(size, rows);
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

/** Gram-Schmidt on the rows, in place. */
export function orthonormalise(directions: Vectors): Vectors {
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
