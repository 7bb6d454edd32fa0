/** Sums and extremes along one axis. */
import { STRIP } from '../sizes.as';
import { add, all, at, Floats, get, mul, only, putStrip, setFloat } from '../simd.as';
import { Reduction } from './operations.as';

/** @inline */
function fold(reduction: Reduction, a: v128, b: v128): v128 {
  if (reduction === Reduction.Sum) return add(a, b);
  return reduction === Reduction.Max ? f32x4.max(a, b) : f32x4.min(a, b);
}

function neutral(reduction: Reduction): v128 {
  if (reduction === Reduction.Sum) return all(0);
  return reduction === Reduction.Max ? all(-Infinity) : all(Infinity);
}

/** [rows, size] -> [rows], times `scale`. An item is a row. */
export function reduceRows(
  from: i32,
  to: i32,
  reduction: Reduction,
  x: Floats,
  size: i32,
  scale: f32,
  y: Floats,
): void {
  const nothing = neutral(reduction);
  for (let row = from; row < to; row++) {
    let result = nothing;
    for (let i = 0; i < size; i += 4) {
      result = fold(reduction, result, only(get(x, row * size + i), size - i, nothing));
    }
    result = fold(reduction, result, v128.shuffle<f32>(result, result, 2, 3, 0, 1));
    result = fold(reduction, result, v128.shuffle<f32>(result, result, 1, 0, 3, 2));
    setFloat(y, row, scale * f32x4.extract_lane(result, 0));
  }
}

/** [planes, rows, size] -> [planes, size], times `scale`. An item is `STRIP` columns of one plane. */
export function reduceColumns(
  from: i32,
  to: i32,
  reduction: Reduction,
  x: Floats,
  rows: i32,
  size: i32,
  scale: f32,
  y: Floats,
): void {
  const strips = (size + STRIP - 1) / STRIP;
  for (let item = from; item < to; item++) {
    const plane = item / strips;
    const column = (item - plane * strips) * STRIP;
    let a = neutral(reduction),
      b = a,
      c = a,
      d = a;
    for (let row = plane * rows; row < (plane + 1) * rows; row++) {
      const line = at(x, row * size + column);
      a = fold(reduction, a, get(line, 0));
      b = fold(reduction, b, get(line, 4));
      c = fold(reduction, c, get(line, 8));
      d = fold(reduction, d, get(line, 12));
    }
    const factor = all(scale);
    putStrip(
      at(y, plane * size),
      column,
      size,
      mul(a, factor),
      mul(b, factor),
      mul(c, factor),
      mul(d, factor),
    );
  }
}
