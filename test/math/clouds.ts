/** Seeded point clouds. test/oracles/analysis.py gives the very same ones to scikit-learn. */
import { range } from '../../src/support/arrays.ts';
import { Random } from '../../src/support/random.ts';
import { selectRows, type Vectors } from '../../src/support/vectors.ts';

export interface Cloud {
  vectors: Vectors;
  labels: Int32Array;
}

/** Gaussian clouds round random centres, with dimensions of unlike scales. */
export function blobs(rows: number, size: number, classes: number, gap: number, seed = 1): Cloud {
  const random = new Random(seed);
  const centres = range(classes * size).map(() => gap * random.normal());
  const labels = Int32Array.from(range(rows), (row) => row % classes);
  const data = Float32Array.from(range(rows * size), (at) => {
    const [row, j] = [Math.floor(at / size), at % size];
    return (1 + (j % 3) / 2) * (centres[labels[row] * size + j] + random.normal()) + 2;
  });
  return { vectors: { rows, size, data }, labels };
}

/** The label is whether two mixtures of the dimensions agree in sign, which no line can read. */
function hiddenXor(rows: number, size: number): Cloud {
  const random = new Random(2);
  const data = Float32Array.from(range(rows * size), () => random.normal());
  const labels = Int32Array.from(range(rows), (row) => {
    const [a, b, c, d] = data.subarray(row * size);
    return Number((a + b) * (c - d) + 0.3 * random.normal() > 0);
  });
  return { vectors: { rows, size, data }, labels };
}

export function split({ vectors, labels }: Cloud, at: number): [Cloud, Cloud] {
  const rows = range(vectors.rows);
  return [
    { vectors: selectRows(vectors, rows.slice(0, at)), labels: labels.slice(0, at) },
    { vectors: selectRows(vectors, rows.slice(at)), labels: labels.slice(at) },
  ];
}

export const CLOUDS = {
  two: blobs(1500, 20, 2, 0.3),
  four: blobs(1200, 9, 4, 0.8),
  xor: hiddenXor(3000, 32),
  map: blobs(400, 10, 4, 1.5),
  small: blobs(60, 5, 3, 1),
};
