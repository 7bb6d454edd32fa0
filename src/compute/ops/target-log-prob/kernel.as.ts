/** The output layer and its log-softmax; wasm.ts gives the algebra. */
import { log } from '../../wasm/maths.as';
import { multiply } from '../../wasm/matmul.as';
import { byRows, none, packed, transposed } from '../../wasm/matrix.as';
import { STRIP, TILE_ROWS } from '../../wasm/sizes.as';
import { exponentiateRow, largestOfRow, scaleRow } from '../../wasm/rows.as';
import {
  all,
  at,
  floatAt,
  Floats,
  get,
  intAt,
  Ints,
  madd,
  putStrip,
  setFloat,
} from '../../wasm/simd.as';

/** Few enough rows that their logits are still in the cache when they are exponentiated. */
const ROWS_AT_ONCE = 16;
/** Likewise for the errors, between the weight's gradient and the bias's. */
const WORDS_AT_ONCE = 64;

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
    const inputs = byRows(at(x, first * size), size);
    const result = byRows(at(errors, first * words), words);
    multiply(height, words, size, inputs, packed(packedWeight, size), result, byRows(bias, 0));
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

/** For a strip of words, the sum of each row's errors times its factor. */
function biasGradient(
  errors: Floats,
  count: i32,
  words: i32,
  factors: Floats,
  word: i32,
  dBias: Floats,
): void {
  let a = all(0),
    b = a,
    c = a,
    d = a;
  for (let row = 0; row < count; row++) {
    const line = at(errors, row * words + word);
    const factor = all(floatAt(factors, row));
    a = madd(get(line, 0), factor, a);
    b = madd(get(line, 4), factor, b);
    c = madd(get(line, 8), factor, c);
    d = madd(get(line, 12), factor, d);
  }
  putStrip(dBias, word, words, a, b, c, d);
}

/** An item is `STRIP` words. */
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
  const end = min(to * STRIP, words);
  for (let first = from * STRIP; first < end; first += WORDS_AT_ONCE) {
    const width = min(WORDS_AT_ONCE, end - first);
    if (dWeight) {
      const byWord = transposed(byRows(at(errors, first), words));
      const result = byRows(at(dWeight, first * size), size);
      multiply(width, size, count, byWord, packed(packedX, count), result, none());
    }
    for (let word = first; dBias && word < first + width; word += STRIP)
      biasGradient(errors, count, words, factors, word, dBias);
  }
}
