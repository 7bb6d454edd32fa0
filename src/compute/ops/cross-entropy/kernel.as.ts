/** Cross-entropy against distributions. */
import { log } from '../../wasm/maths.as';
import { addRow, exponentiateRow, largestOfRow, scaleRow, sumOfRow } from '../../wasm/rows.as';
import { all, at, floatAt, Floats, setFloat } from '../../wasm/simd.as';

/** Each row's loss, and its slope with respect to each logit. An item is a row. */
export function crossEntropy(
  from: i32,
  to: i32,
  logits: Floats,
  targets: Floats,
  size: i32,
  losses: Floats,
  slopes: Floats,
): void {
  for (let row = from; row < to; row++) {
    const given = at(logits, row * size);
    const wanted = at(targets, row * size);
    const slope = at(slopes, row * size);
    const largest = largestOfRow(given, size);
    const sum = exponentiateRow(slope, given, largest, size);
    const logSum = f32x4.extract_lane(log(all(sum)), 0);
    let loss: f32 = 0;
    for (let i = 0; i < size; i++)
      loss += floatAt(wanted, i) * (largest - floatAt(given, i) + logSum);
    setFloat(losses, row, loss);
    scaleRow(slope, slope, sumOfRow(wanted, size) / sum, size);
    addRow(slope, wanted, -1, size);
  }
}

/** An item is an element. */
export function crossEntropyBackward(
  from: i32,
  to: i32,
  slopes: Floats,
  dy: Floats,
  rows: f32,
  dLogits: Floats,
): void {
  scaleRow(at(dLogits, from), at(slopes, from), floatAt(dy, 0) / rows, to - from);
}
