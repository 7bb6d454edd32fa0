/** Vectors scaled to length 1. An item is a vector. */
import { addRow, dot, scaleRow } from '../../wasm/rows.as';
import { at, Floats } from '../../wasm/simd.as';

function inverseLength(row: Floats, size: i32, epsilon: f32): f32 {
  return 1 / sqrt(dot(row, row, size) + epsilon);
}

export function unitLength(
  from: i32,
  to: i32,
  x: Floats,
  size: i32,
  epsilon: f32,
  y: Floats,
): void {
  for (let i = from * size; i < to * size; i += size) {
    scaleRow(at(y, i), at(x, i), inverseLength(at(x, i), size, epsilon), size);
  }
}

/** dx = (dy - y (y . dy)) / length */
export function unitLengthBackward(
  from: i32,
  to: i32,
  x: Floats,
  y: Floats,
  size: i32,
  epsilon: f32,
  dy: Floats,
  dx: Floats,
): void {
  for (let i = from * size; i < to * size; i += size) {
    const scale = inverseLength(at(x, i), size, epsilon);
    scaleRow(at(dx, i), at(dy, i), scale, size);
    addRow(at(dx, i), at(y, i), -scale * dot(at(y, i), at(dy, i), size), size);
  }
}
