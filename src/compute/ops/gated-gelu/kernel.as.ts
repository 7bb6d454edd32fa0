/** A gated GELU and its gradients. An item is an element. */
import { sigmoid } from '../../wasm/maths.as';
import { all, Floats, flushed, get, madd, mul, putSome, sub } from '../../wasm/simd.as';

/** @inline */
function openness(g: v128, linear: f32, cubic: f32): v128 {
  return sigmoid(mul(g, madd(mul(g, g), all(cubic), all(linear))));
}

export function gatedGelu(
  from: i32,
  to: i32,
  gate: Floats,
  x: Floats,
  linear: f32,
  cubic: f32,
  y: Floats,
): void {
  for (let i = from; i < to; i += 4) {
    const g = get(gate, i);
    putSome(y, i, to, flushed(mul(mul(g, openness(g, linear, cubic)), get(x, i))));
  }
}

export function gatedGeluBackward(
  from: i32,
  to: i32,
  gate: Floats,
  x: Floats,
  linear: f32,
  cubic: f32,
  dy: Floats,
  dGate: Floats,
  dx: Floats,
): void {
  for (let i = from; i < to; i += 4) {
    const g = get(gate, i);
    const open = openness(g, linear, cubic);
    const given = mul(get(dy, i), open);
    const rise = mul(g, madd(mul(g, g), all(3 * cubic), all(linear)));
    putSome(dx, i, to, flushed(mul(given, g)));
    putSome(
      dGate,
      i,
      to,
      flushed(mul(mul(given, get(x, i)), madd(rise, sub(all(1), open), all(1)))),
    );
  }
}
