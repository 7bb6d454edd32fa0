/** Dropout by `dropoutHash` of op.ts, four indices at a time. An item is an element. */
import { all, Floats, get, mul, putSome } from '../../wasm/simd.as';

function stir(x: v128, shift: i32): v128 {
  return v128.xor(x, i32x4.shr_u(x, shift));
}

export function dropout(
  from: i32,
  to: i32,
  x: Floats,
  y: Floats,
  seed: i32,
  threshold: i32,
  scale: f32,
): void {
  const golden = i32x4.splat(0x9e3779b9);
  const step = i32x4.shl(golden, 2);
  const indices = i32x4.add(i32x4.splat(from), i32x4(0, 1, 2, 3));
  let key = i32x4.add(i32x4.mul(indices, golden), i32x4.splat(seed));
  for (let i = from; i < to; i += 4) {
    let hash = i32x4.mul(stir(key, 16), i32x4.splat(0x21f0aaad));
    hash = i32x4.mul(stir(hash, 15), i32x4.splat(0x735a2d97));
    const kept = i32x4.ge_u(stir(hash, 15), i32x4.splat(threshold));
    putSome(y, i, to, v128.and(kept, mul(get(x, i), all(scale))));
    key = i32x4.add(key, step);
  }
}
