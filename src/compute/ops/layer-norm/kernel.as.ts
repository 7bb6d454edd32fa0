/** Layer norm of x + residual. */
import { addRow, clearRow, dot } from '../../wasm/rows.as';
import {
  add,
  all,
  at,
  Floats,
  get,
  madd,
  mul,
  only,
  putSome,
  sub,
  sumOfLanes,
} from '../../wasm/simd.as';

/** Writes x + residual less its mean if `centred`, and returns one over its deviation. */
function centre(
  target: Floats,
  x: Floats,
  residual: Floats,
  size: i32,
  epsilon: f32,
  centred: bool,
): f32 {
  let sum = all(0);
  for (let i = 0; i < size; i += 4) {
    const value = residual ? add(get(x, i), get(residual, i)) : get(x, i);
    putSome(target, i, size, value);
    sum = add(sum, only(value, size - i, all(0)));
  }
  const mean = all(sumOfLanes(sum) / f32(size));
  for (let i = 0; centred && i < size; i += 4) putSome(target, i, size, sub(get(target, i), mean));
  return 1 / sqrt(dot(target, target, size) / f32(size) + epsilon);
}

/** An item is a row. */
export function layerNorm(
  from: i32,
  to: i32,
  x: Floats,
  residual: Floats,
  gain: Floats,
  bias: Floats,
  size: i32,
  epsilon: f32,
  y: Floats,
): void {
  for (let start = from * size; start < to * size; start += size) {
    const row = at(y, start);
    const scale = all(
      centre(row, at(x, start), residual ? at(residual, start) : 0, size, epsilon, bias !== 0),
    );
    for (let i = 0; i < size; i += 4) {
      putSome(
        row,
        i,
        size,
        madd(mul(get(row, i), scale), get(gain, i), bias ? get(bias, i) : all(0)),
      );
    }
  }
}

/**
 * With n the normalised row and g = dy gain: dx = (g - mean(g) - n mean(g n)) / deviation.
 * An item is a block of rows, which has a row of `dGains` and of `dBiases` to itself.
 */
export function layerNormBackward(
  from: i32,
  to: i32,
  x: Floats,
  residual: Floats,
  gain: Floats,
  bias: Floats,
  rows: i32,
  block: i32,
  size: i32,
  epsilon: f32,
  dy: Floats,
  dx: Floats,
  dGains: Floats,
  dBiases: Floats,
): void {
  clearRow(at(dGains, from * size), (to - from) * size);
  clearRow(at(dBiases, from * size), (to - from) * size);
  for (let row = from * block; row < min(to * block, rows); row++) {
    const start = row * size;
    const given = at(dy, start);
    const result = at(dx, start);
    const dGain = at(dGains, (row / block) * size);
    const scale = all(
      centre(result, at(x, start), residual ? at(residual, start) : 0, size, epsilon, bias !== 0),
    );
    let along = all(0);
    for (let i = 0; i < size; i += 4) {
      const product = mul(get(given, i), mul(get(result, i), scale));
      putSome(dGain, i, size, add(get(dGain, i), product));
      along = add(along, only(mul(product, get(gain, i)), size - i, all(0)));
    }
    addRow(at(dBiases, (row / block) * size), given, 1, size);
    const mean = all(bias ? dot(given, gain, size) / f32(size) : 0);
    const slope = mul(scale, all(sumOfLanes(along) / f32(size)));
    for (let i = 0; i < size; i += 4) {
      const direct = mul(get(given, i), get(gain, i));
      putSome(result, i, size, mul(scale, sub(direct, madd(get(result, i), slope, mean))));
    }
  }
}
