/** The output layer and its log-softmax; wasm.ts gives the algebra. */
import { log } from '../../wasm/maths.as';
import { multiply } from '../../wasm/matmul.as';
import { byRows, none, packed, transposed } from '../../wasm/matrix.as';
import { TILE_ROWS } from '../../wasm/sizes.as';
import { addRow, clearRow, exponentiateRow, largestOfRow, scaleRow } from '../../wasm/rows.as';
import { all, at, floatAt, Floats, intAt, Ints, setFloat } from '../../wasm/simd.as';

/** Few enough rows that their logits are still in the cache when they are exponentiated. */
const ROWS_AT_ONCE = 16;
const WORDS_AT_ONCE = 128;

/** `rows` says where each row of `x` belongs in `targets` and `y`. An item is four rows. */
export function targetLogProb(
  from: i32,
  to: i32,
  x: Floats,
  rows: Ints,
  count: i32,
  packedWeight: Floats,
  bias: Floats,
  words: i32,
  size: i32,
  targets: Ints,
  errors: Floats,
  sums: Floats,
  y: Floats,
): void {
  const end = min(to * TILE_ROWS, count);
  for (let first = from * TILE_ROWS; first < end; first += ROWS_AT_ONCE) {
    const height = min(ROWS_AT_ONCE, end - first);
    multiply(
      height,
      words,
      size,
      byRows(at(x, first * size), size),
      packed(packedWeight, size),
      byRows(at(errors, first * words), words),
      byRows(bias, 0),
    );
    for (let row = first; row < first + height; row++) {
      const logits = at(errors, row * words);
      const target = intAt(targets, intAt(rows, row));
      const largest = largestOfRow(logits, words);
      const margin = floatAt(logits, target) - largest;
      const sum = exponentiateRow(logits, logits, largest, words);
      setFloat(y, intAt(rows, row), margin - f32x4.extract_lane(log(all(sum)), 0));
      setFloat(logits, target, floatAt(logits, target) - sum);
      setFloat(sums, row, sum);
    }
  }
}

/** Finds each row's factor, -dy / sum, and scales the row by it. An item is a row. */
export function scaleByRowGradient(
  from: i32,
  to: i32,
  source: Floats,
  size: i32,
  rows: Ints,
  sums: Floats,
  dy: Floats,
  factors: Floats,
  target: Floats,
): void {
  for (let row = from; row < to; row++) {
    let factor = -floatAt(dy, intAt(rows, row)) / floatAt(sums, row);
    // Any smaller, and its products with the errors would be denormal.
    if (abs(factor) < 1e-18) factor = 0;
    setFloat(factors, row, factor);
    scaleRow(at(target, row * size), at(source, row * size), factor, size);
  }
}

/** An item is 16 words. */
export function outputLayerBackward(
  from: i32,
  to: i32,
  errors: Floats,
  count: i32,
  words: i32,
  size: i32,
  factors: Floats,
  packedX: Floats,
  dWeight: Floats,
  dBias: Floats,
): void {
  const end = min(to * 16, words);
  for (let first = from * 16; first < end; first += WORDS_AT_ONCE) {
    const width = min(WORDS_AT_ONCE, end - first);
    if (dWeight)
      multiply(
        width,
        size,
        count,
        transposed(byRows(at(errors, first), words)),
        packed(packedX, count),
        byRows(at(dWeight, first * size), size),
        none(),
      );
    if (!dBias) continue;
    clearRow(at(dBias, first), width);
    for (let row = 0; row < count; row++)
      addRow(at(dBias, first), at(errors, row * words + first), floatAt(factors, row), width);
  }
}
