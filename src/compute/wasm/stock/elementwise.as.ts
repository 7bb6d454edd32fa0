/** Element-by-element kernels. An item is one element of the result. */
import { elu, exp, gelu, log, sigmoid, softplus, tanh } from '../maths.as';
import {
  add,
  all,
  at,
  div,
  floatAt,
  Floats,
  get,
  larger,
  mul,
  pick,
  putSome,
  smaller,
  sub,
} from '../simd.as';
import { Binary, Unary } from './operations.as';

/** @inline */
function step(x: v128, otherwise: f32): v128 {
  return pick(f32x4.gt(x, all(0)), all(1), pick(f32x4.le(x, all(0)), all(otherwise), x));
}

function clip(x: v128, low: f32, high: f32): v128 {
  return smaller(larger(x, all(low)), all(high));
}

/** `y` may be `x`. */
export function unary(
  from: i32,
  to: i32,
  operation: Unary,
  x: Floats,
  y: Floats,
  low: f32,
  high: f32,
): void {
  let i = from;
  switch (operation) {
    case Unary.Neg:
      for (; i < to; i += 4) putSome(y, i, to, f32x4.neg(get(x, i)));
      break;
    case Unary.Abs:
      for (; i < to; i += 4) putSome(y, i, to, f32x4.abs(get(x, i)));
      break;
    case Unary.Square:
      for (; i < to; i += 4) putSome(y, i, to, mul(get(x, i), get(x, i)));
      break;
    case Unary.Sqrt:
      for (; i < to; i += 4) putSome(y, i, to, f32x4.sqrt(get(x, i)));
      break;
    case Unary.Rsqrt:
      for (; i < to; i += 4) putSome(y, i, to, div(all(1), f32x4.sqrt(get(x, i))));
      break;
    case Unary.Exp:
      for (; i < to; i += 4) putSome(y, i, to, exp(get(x, i)));
      break;
    case Unary.Log:
      for (; i < to; i += 4) putSome(y, i, to, log(get(x, i)));
      break;
    case Unary.Tanh:
      for (; i < to; i += 4) putSome(y, i, to, tanh(get(x, i)));
      break;
    case Unary.Sigmoid:
      for (; i < to; i += 4) putSome(y, i, to, sigmoid(get(x, i)));
      break;
    case Unary.Softplus:
      for (; i < to; i += 4) putSome(y, i, to, softplus(get(x, i)));
      break;
    case Unary.Relu:
      for (; i < to; i += 4) putSome(y, i, to, larger(get(x, i), all(0)));
      break;
    case Unary.Elu:
      for (; i < to; i += 4) putSome(y, i, to, elu(get(x, i)));
      break;
    case Unary.Gelu:
      for (; i < to; i += 4) putSome(y, i, to, gelu(get(x, i)));
      break;
    case Unary.Step:
      for (; i < to; i += 4) putSome(y, i, to, step(get(x, i), low));
      break;
    case Unary.Clip:
      for (; i < to; i += 4) putSome(y, i, to, clip(get(x, i), low, high));
      break;
  }
}

/** @inline */
function combine(operation: Binary, a: v128, b: v128): v128 {
  switch (operation) {
    case Binary.Add:
      return add(a, b);
    case Binary.Sub:
      return sub(a, b);
    case Binary.Multiply:
    case Binary.LogicalAnd:
      return mul(a, b);
    case Binary.RealDiv:
      return div(a, b);
    case Binary.Maximum:
      return f32x4.max(a, b);
    case Binary.Minimum:
      return f32x4.min(a, b);
    case Binary.Equal:
      return v128.and(f32x4.eq(a, b), all(1));
    case Binary.Greater:
      return v128.and(f32x4.gt(a, b), all(1));
    case Binary.GreaterEqual:
      return v128.and(f32x4.ge(a, b), all(1));
    case Binary.Less:
      return v128.and(f32x4.lt(a, b), all(1));
    default:
      return v128.and(f32x4.le(a, b), all(1));
  }
}

/** The result is [planes, rows, columns]; an operand is broadcast where its stride is 0. */
export function binary(
  from: i32,
  to: i32,
  operation: Binary,
  rows: i32,
  columns: i32,
  a: Floats,
  aPlane: i32,
  aRow: i32,
  aColumn: i32,
  b: Floats,
  bPlane: i32,
  bRow: i32,
  bColumn: i32,
  y: Floats,
): void {
  for (let line = from / columns; line * columns < to; line++) {
    const plane = line / rows;
    const row = line - plane * rows;
    const left = at(a, plane * aPlane + row * aRow);
    const right = at(b, plane * bPlane + row * bRow);
    const result = at(y, line * columns);
    const end = min(columns, to - line * columns);
    let i = max(0, from - line * columns);
    if (operation === Binary.Add && aColumn && bColumn) {
      // Gradients are summed this way, so it has a loop to itself.
      for (; i < end; i += 4) putSome(result, i, end, add(get(left, i), get(right, i)));
    }
    for (; i < end; i += 4) {
      const first = aColumn ? get(left, i) : all(floatAt(left, 0));
      const second = bColumn ? get(right, i) : all(floatAt(right, 0));
      putSome(result, i, end, combine(operation, first, second));
    }
  }
}
