/** Weighted sums of values. An item is one head of one row. */
import { multiply } from '../../wasm/matmul.as';
import { byRows, Matrix, none, transposed } from '../../wasm/matrix.as';
import { at, Floats } from '../../wasm/simd.as';

/** An item's [length, size] in an array of [batch, length, heads * size]. */
export function headOf(array: Floats, item: i32, heads: i32, length: i32, size: i32): Matrix {
  return byRows(at(array, ((item / heads) * length * heads + (item % heads)) * size), heads * size);
}

/** An item's [time, source] in an array of [batch, heads, time, source]. */
export function tableOf(array: Floats, item: i32, time: i32, source: i32): Matrix {
  return byRows(at(array, item * time * source), source);
}

export function attend(
  from: i32,
  to: i32,
  weights: Floats,
  values: Floats,
  heads: i32,
  time: i32,
  source: i32,
  size: i32,
  y: Floats,
): void {
  for (let item = from; item < to; item++) {
    const w = tableOf(weights, item, time, source);
    const v = headOf(values, item, heads, source, size);
    multiply(time, size, source, w, v, headOf(y, item, heads, time, size), none());
  }
}

export function attendBackward(
  from: i32,
  to: i32,
  weights: Floats,
  values: Floats,
  heads: i32,
  time: i32,
  source: i32,
  size: i32,
  dy: Floats,
  dWeights: Floats,
  dValues: Floats,
): void {
  for (let item = from; item < to; item++) {
    const w = tableOf(weights, item, time, source);
    const v = headOf(values, item, heads, source, size);
    const given = headOf(dy, item, heads, time, size);
    if (dWeights) {
      const dw = tableOf(dWeights, item, time, source);
      multiply(time, source, size, given, transposed(v), dw, none());
    }
    if (dValues) {
      const dv = headOf(dValues, item, heads, source, size);
      multiply(source, size, time, transposed(w), given, dv, none());
    }
  }
}
