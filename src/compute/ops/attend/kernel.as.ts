/** Weighted sums of values. An item is one head of one row; strides pick out its columns. */
import { multiply } from '../../wasm/matmul.as';
import { at, Floats } from '../../wasm/simd.as';

/** Where an item's columns start in an array of [batch, length, heads * size]. */
export function headOf(array: Floats, item: i32, heads: i32, length: i32, size: i32): Floats {
  return at(array, ((item / heads) * length * heads + (item % heads)) * size);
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
  const width = heads * size;
  for (let item = from; item < to; item++) {
    const w = at(weights, item * time * source);
    const v = headOf(values, item, heads, source, size);
    const result = headOf(y, item, heads, time, size);
    multiply(time, size, source, w, source, 1, v, 1, width, result, width, 0, 0);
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
  const width = heads * size;
  for (let item = from; item < to; item++) {
    const given = headOf(dy, item, heads, time, size);
    if (dWeights) {
      const v = headOf(values, item, heads, source, size);
      const dw = at(dWeights, item * time * source);
      multiply(time, source, size, given, width, 1, v, width, 1, dw, source, 0, 0);
    }
    if (dValues) {
      const w = at(weights, item * time * source);
      const dv = headOf(dValues, item, heads, source, size);
      multiply(source, size, time, w, 1, source, given, 1, width, dv, width, 0, 0);
    }
  }
}
