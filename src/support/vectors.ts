/** A row-major matrix: one vector a sentence. */
export interface Vectors {
  rows: number;
  size: number;
  data: Float32Array;
}

export function emptyVectors(rows: number, size: number): Vectors {
  return { rows, size, data: new Float32Array(rows * size) };
}

/** A view, not a copy. */
export function rowOf({ data, size }: Vectors, row: number): Float32Array {
  return data.subarray(row * size, (row + 1) * size);
}

export function selectRows(vectors: Vectors, rows: readonly number[]): Vectors {
  return stackRows(
    rows.map((row) => rowOf(vectors, row)),
    vectors.size,
  );
}

export function stackRows(rows: readonly Float32Array[], size: number): Vectors {
  const stacked = emptyVectors(rows.length, size);
  rows.forEach((row, index) => stacked.data.set(row, index * size));
  return stacked;
}

export function meanRow({ rows, size, data }: Vectors): Float32Array {
  const sums = new Float64Array(size);
  for (let i = 0; i < data.length; i++) sums[i % size] += data[i];
  return Float32Array.from(sums, (sum) => sum / rows);
}
