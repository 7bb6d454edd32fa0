/** Attention's softmax. An item is one head of one row; keys past the row's length are never read. */
import { multiply } from '../../wasm/matmul.as';
import { addressIn, Matrix, none, transposed } from '../../wasm/matrix.as';
import { addRow, clearRow, dot, scaleRow, softmaxRow } from '../../wasm/rows.as';
import {
  all,
  at,
  Floats,
  flushed,
  get,
  Ints,
  lengthAt,
  mul,
  putSome,
  sub,
} from '../../wasm/simd.as';
import { headOf, tableOf } from '../attend/kernel.as';

export function attentionWeights(
  from: i32,
  to: i32,
  queries: Floats,
  keys: Floats,
  lengths: Ints,
  bias: Floats,
  heads: i32,
  time: i32,
  source: i32,
  size: i32,
  scale: f32,
  y: Floats,
): void {
  for (let item = from; item < to; item++) {
    const length = lengthAt(lengths, item / heads, source);
    const q = headOf(queries, item, heads, time, size);
    const k = headOf(keys, item, heads, source, size);
    multiply(time, length, size, q, transposed(k), tableOf(y, item, time, source), none());
    for (let row = item * time; row < (item + 1) * time; row++) {
      const scores = at(y, row * source);
      scaleRow(scores, scores, scale, length);
      if (bias) addRow(scores, at(bias, row * source), 1, length);
      softmaxRow(scores, scores, length);
      clearRow(at(scores, length), source - length);
    }
  }
}

function scaleHead(head: Matrix, rows: i32, size: i32, scale: f32): void {
  for (let row = 0; row < rows; row++)
    scaleRow(addressIn(head, row), addressIn(head, row), scale, size);
}

export function attentionWeightsBackward(
  from: i32,
  to: i32,
  queries: Floats,
  keys: Floats,
  lengths: Ints,
  heads: i32,
  time: i32,
  source: i32,
  size: i32,
  scale: f32,
  y: Floats,
  dy: Floats,
  dScores: Floats,
  dQueries: Floats,
  dKeys: Floats,
): void {
  for (let item = from; item < to; item++) {
    const length = lengthAt(lengths, item / heads, source);
    for (let row = item * time; row < (item + 1) * time; row++) {
      const weights = at(y, row * source);
      const given = at(dy, row * source);
      const result = at(dScores, row * source);
      const expected = all(dot(weights, given, length));
      for (let i = 0; i < length; i += 4) {
        putSome(result, i, length, flushed(mul(get(weights, i), sub(get(given, i), expected))));
      }
      clearRow(at(result, length), source - length);
    }
    const ds = tableOf(dScores, item, time, source);
    if (dQueries) {
      const k = headOf(keys, item, heads, source, size);
      const dq = headOf(dQueries, item, heads, time, size);
      multiply(time, size, length, ds, k, dq, none());
      scaleHead(dq, time, size, scale);
    }
    if (dKeys) {
      const q = headOf(queries, item, heads, time, size);
      const dk = headOf(dKeys, item, heads, source, size);
      multiply(length, size, time, transposed(ds), q, dk, none());
      scaleHead(dk, length, size, scale);
      for (let row = length; row < source; row++) clearRow(addressIn(dk, row), size);
    }
  }
}
