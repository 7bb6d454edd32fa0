/**
 * Closed-form erasure (LEACE, Belrose et al. 2023): the least change to the vectors after which
 * every style has the same mean, so that no linear probe can tell the styles apart.
 */
import { groupBy, range } from '../support/arrays.ts';
import { meanRow, rowOf, selectRows, type Vectors } from '../support/vectors.ts';
import { addScaled, centred, choleskySolver, dot } from './matrix.ts';
import { dotColumns } from './simd/products.ts';

/** Relative to the mean variance. It lets there be fewer sentences than dimensions. */
const RIDGE = 1e-5;

/** Erasing along `direction` takes `dot(reader, x - mean)` of it from `x`. */
interface Axis {
  direction: Float64Array;
  reader: Float64Array;
}

export function fitErasure(fitting: Vectors, labels: Int32Array): (vectors: Vectors) => Vectors {
  const mean = meanRow(fitting);
  const deviations = centred(fitting, mean);
  const variance = dot(deviations.data, deviations.data) / fitting.size;
  const solve = choleskySolver(dotColumns(deviations), RIDGE * variance);

  // The last style's mean is fixed by the others', so k styles need k - 1 axes.
  const axes: Axis[] = [];
  const [, ...styles] = groupBy(range(fitting.rows), (row) => labels[row]).values();
  for (const rows of styles) {
    const direction = Float64Array.from(meanRow(selectRows(deviations, rows)));
    for (const axis of axes) addScaled(direction, -dot(axis.reader, direction), axis.direction);
    const whitened = solve(direction);
    const length = dot(whitened, direction);
    if (length * fitting.rows > 1e-10)
      axes.push({ direction, reader: whitened.map((x) => x / length) });
  }

  return (vectors) => {
    const erased = { ...vectors, data: vectors.data.slice() };
    const offsets = centred(vectors, mean);
    for (const { direction, reader } of axes) {
      for (let i = 0; i < vectors.rows; i++) {
        const amount = dot(reader, rowOf(offsets, i));
        const row = rowOf(erased, i);
        for (let j = 0; j < row.length; j++) row[j] -= amount * direction[j];
      }
    }
    return erased;
  };
}
