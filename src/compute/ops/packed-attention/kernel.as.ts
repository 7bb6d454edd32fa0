/** Attention over packed sentences. An item is one head of one sentence, with its own table of weights. */
import { multiply } from '../../wasm/matmul.as';
import { addressIn, byRows, Matrix, none, transposed } from '../../wasm/matrix.as';
import { dot, softmaxRow } from '../../wasm/rows.as';
import {
  all,
  at,
  floatAt,
  Floats,
  flushed,
  get,
  intAt,
  Ints,
  mul,
  putSome,
  setFloat,
  sub,
} from '../../wasm/simd.as';
import { tableOf } from '../attend/kernel.as';

/** An item's columns of an array of [rows, heads * size], from a row on. */
function headFrom(array: Floats, row: i32, item: i32, heads: i32, size: i32): Matrix {
  return byRows(at(array, (row * heads + (item % heads)) * size), heads * size);
}

export function packedAttention(
  from: i32,
  to: i32,
  queries: Floats,
  keys: Floats,
  values: Floats,
  spans: Ints,
  bias: Floats,
  heads: i32,
  size: i32,
  reach: i32,
  time: i32,
  source: i32,
  weights: Floats,
  y: Floats,
): void {
  for (let item = from; item < to; item++) {
    const span = at(spans, 4 * (item / heads));
    const rows = intAt(span, 1);
    const length = intAt(span, 3);
    const q = headFrom(queries, intAt(span, 0), item, heads, size);
    const k = headFrom(keys, intAt(span, 2), item, heads, size);
    const w = tableOf(weights, item, time, source);
    const biases = at(bias, (item % heads) * (2 * reach + 1) + reach);
    multiply(rows, length, size, q, transposed(k), w, none());
    for (let row = 0; row < rows; row++) {
      const scores = addressIn(w, row);
      for (let key = 0; bias && key < length; key++) {
        const distance = max(-reach, min(reach, key - (length - rows + row)));
        setFloat(scores, key, floatAt(scores, key) + floatAt(biases, distance));
      }
      softmaxRow(scores, scores, length);
    }
    const v = headFrom(values, intAt(span, 2), item, heads, size);
    multiply(rows, size, length, w, v, headFrom(y, intAt(span, 0), item, heads, size), none());
  }
}

export function packedAttentionBackward(
  from: i32,
  to: i32,
  queries: Floats,
  keys: Floats,
  values: Floats,
  spans: Ints,
  heads: i32,
  size: i32,
  time: i32,
  source: i32,
  weights: Floats,
  dy: Floats,
  dScores: Floats,
  dQueries: Floats,
  dKeys: Floats,
  dValues: Floats,
): void {
  for (let item = from; item < to; item++) {
    const span = at(spans, 4 * (item / heads));
    const query = intAt(span, 0);
    const rows = intAt(span, 1);
    const key = intAt(span, 2);
    const length = intAt(span, 3);
    const w = tableOf(weights, item, time, source);
    const ds = tableOf(dScores, item, time, source);
    const given = headFrom(dy, query, item, heads, size);
    const v = headFrom(values, key, item, heads, size);
    multiply(rows, length, size, given, transposed(v), ds, none());
    for (let row = 0; row < rows; row++) {
      const shares = addressIn(w, row);
      const slopes = addressIn(ds, row);
      const expected = all(dot(shares, slopes, length));
      for (let i = 0; i < length; i += 4) {
        putSome(slopes, i, length, flushed(mul(get(shares, i), sub(get(slopes, i), expected))));
      }
    }
    const q = headFrom(queries, query, item, heads, size);
    const k = headFrom(keys, key, item, heads, size);
    const dq = headFrom(dQueries, query, item, heads, size);
    const dk = headFrom(dKeys, key, item, heads, size);
    const dv = headFrom(dValues, key, item, heads, size);
    multiply(rows, size, length, ds, k, dq, none());
    multiply(length, size, rows, transposed(ds), q, dk, none());
    multiply(length, size, rows, transposed(w), given, dv, none());
  }
}
