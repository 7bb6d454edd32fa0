/**
 * A layer on a few rows, as when one sentence is written. The time then goes in fetching the weight,
 * so it is read once, in the order of memory, and is not packed.
 */
import { add, all, at, floatAt, Floats, get, madd, only, setFloat } from '../../wasm/simd.as';

/** The sum of each vector's lanes, a lane each. @inline */
function sumsOf(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = add(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(a, b, 2, 6, 3, 7));
  const cd = add(v128.shuffle<f32>(c, d, 0, 4, 1, 5), v128.shuffle<f32>(c, d, 2, 6, 3, 7));
  return add(v128.shuffle<f64>(ab, cd, 0, 2), v128.shuffle<f64>(ab, cd, 1, 3));
}

/** The dot products of `w` with the first four rows of `x`. A row that is missing repeats the last. */
function dots(x: Floats, rows: i32, depth: i32, w: Floats): v128 {
  const x1 = at(x, min(1, rows - 1) * depth);
  const x2 = at(x, min(2, rows - 1) * depth);
  const x3 = at(x, min(3, rows - 1) * depth);
  // Two sums a row, so that a product need not wait for the one before it.
  let even0 = all(0),
    even1 = even0,
    even2 = even0,
    even3 = even0;
  let odd0 = even0,
    odd1 = even0,
    odd2 = even0,
    odd3 = even0;
  const end = at(0, depth & -8);
  for (let k: u32 = 0; k !== end; k += 32) {
    const even = v128.load(w + k);
    const odd = v128.load(w + k, 16);
    even0 = madd(v128.load(x + k), even, even0);
    odd0 = madd(v128.load(x + k, 16), odd, odd0);
    even1 = madd(v128.load(x1 + k), even, even1);
    odd1 = madd(v128.load(x1 + k, 16), odd, odd1);
    even2 = madd(v128.load(x2 + k), even, even2);
    odd2 = madd(v128.load(x2 + k, 16), odd, odd2);
    even3 = madd(v128.load(x3 + k), even, even3);
    odd3 = madd(v128.load(x3 + k, 16), odd, odd3);
  }
  for (let k = depth & -8; k < depth; k += 4) {
    const last = get(w, k);
    even0 = only(madd(get(x, k), last, even0), depth - k, even0);
    even1 = only(madd(get(x1, k), last, even1), depth - k, even1);
    even2 = only(madd(get(x2, k), last, even2), depth - k, even2);
    even3 = only(madd(get(x3, k), last, even3), depth - k, even3);
  }
  return sumsOf(add(even0, odd0), add(even1, odd1), add(even2, odd2), add(even3, odd3));
}

/** y = residual + x weight' + low up', for up to four rows. The last three may be none. An item is an output. */
export function adaptedRows(
  from: i32,
  to: i32,
  rows: i32,
  inputs: i32,
  outputs: i32,
  rank: i32,
  x: Floats,
  weight: Floats,
  low: Floats,
  up: Floats,
  residual: Floats,
  y: Floats,
): void {
  for (let j = from; j < to; j++) {
    let sums = dots(x, rows, inputs, at(weight, j * inputs));
    if (low) sums = add(sums, dots(low, rows, rank, at(up, j * rank)));
    for (let place = j; place < rows * outputs; place += outputs) {
      const start: f32 = residual ? floatAt(residual, place) : 0;
      setFloat(y, place, start + f32x4.extract_lane(sums, 0));
      sums = v128.shuffle<f32>(sums, sums, 1, 2, 3, 0);
    }
  }
}
