/** The gradient through a dense layer's activation. */
import { geluSlope } from '../../wasm/maths.as';
import { add, all, Floats, flushed, get, mul, pick, putSome, sub } from '../../wasm/simd.as';
import { Unary } from '../../wasm/stock/operations.as';

/** @inline */
function slope(operation: Unary, known: v128): v128 {
  switch (operation) {
    case Unary.Tanh:
      return sub(all(1), mul(known, known));
    case Unary.Sigmoid:
      return mul(known, sub(all(1), known));
    case Unary.Elu:
      return pick(f32x4.gt(known, all(0)), all(1), add(known, all(1)));
    case Unary.Relu:
      return v128.and(f32x4.gt(known, all(0)), all(1));
    default:
      return geluSlope(known);
  }
}

/** `known` is the activation's output, or for GELU its input. An item is an element. */
export function activationBackward(
  from: i32,
  to: i32,
  operation: Unary,
  known: Floats,
  dy: Floats,
  dSums: Floats,
): void {
  for (let i = from; i < to; i += 4) {
    putSome(dSums, i, to, flushed(mul(get(dy, i), slope(operation, get(known, i)))));
  }
}
