/** Sums and extremes along one axis. */
import { add, all, at, Floats, get, mul, only, putSome, setFloat } from '../simd.as';
import { Reduction } from './operations.as';

/** Columns that one item covers: a cache line. */
const STRIPE = 16;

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

/** [planes, rows, size] -> [planes, size], times `scale`. An item is a stripe of one plane. */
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
  const stripes = (size + STRIPE - 1) / STRIPE;
  for (let plane = from / stripes; plane * stripes < to; plane++) {
    const start = max(0, from - plane * stripes) * STRIPE;
    const end = min(size, (to - plane * stripes) * STRIPE);
    const result = at(y, plane * size);
    for (let i = start; i < end; i += 4) putSome(result, i, end, neutral(reduction));
    for (let row = 0; row < rows; row++) {
      const line = at(x, (plane * rows + row) * size);
      for (let i = start; i < end; i += 4)
        putSome(result, i, end, fold(reduction, get(result, i), get(line, i)));
    }
    for (let i = start; i < end; i += 4) putSome(result, i, end, mul(get(result, i), all(scale)));
  }
}
