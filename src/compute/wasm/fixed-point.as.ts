/**
 * Matrix products in 16-bit integers, of which x86 multiplies twice as many at once as it does floats.
 * Each row is scaled to a length of 32,000, so by Cauchy-Schwarz no sum of products passes 2³¹, and
 * rounding costs about 1 part in 4,000. Two numbers share a word, and a row is a multiple of 8 long.
 */
import { dot } from './rows.as';
import { TILE_COLUMNS, TILE_ROWS } from './sizes.as';
import { all, at, floatAt, Floats, flushed, get, Ints, madd, mul, put, setFloat } from './simd.as';

const LENGTH: f32 = 32_000;
/** Adding this leaves a float's nearest integer in its low bits. */
const ROUNDER: f32 = 12_582_912;
/** The words of B that stay in the second-level cache while all of A passes. */
const BLOCK_WORDS = 48 * 1024;

/** Rounds rows, and lays each `lanes` of them out word by word, as `fixedMatmul` reads them. An item is such a group. */
export function toFixed(
  from: i32,
  to: i32,
  x: Floats,
  rows: i32,
  size: i32,
  lanes: i32,
  words: Ints,
  scales: Floats,
): void {
  const step = at(0, lanes);
  for (let row = from * lanes; row < to * lanes; row++) {
    // A row that is missing repeats the last.
    const values = at(x, min(row, rows - 1) * size);
    const scale = sqrt<f32>(dot(values, values, size)) / LENGTH;
    setFloat(scales, row, scale);
    const factor = all(scale > 0 ? 1 / scale : 0);
    let place = at(words, (row - (row % lanes)) * (size / 2) + (row % lanes));
    for (let i = 0; i < size; i += 8, place += 4 * step) {
      const low = madd(get(values, i), factor, all(ROUNDER));
      const high = madd(get(values, i + 4), factor, all(ROUNDER));
      const pairs = v128.or(v128.and(low, i32x4.splat(0xffff)), i32x4.shl(high, 16));
      v128.store32_lane(place, pairs, 0);
      v128.store32_lane(place + step, pairs, 1);
      v128.store32_lane(place + 2 * step, pairs, 2);
      v128.store32_lane(place + 3 * step, pairs, 3);
    }
  }
}

/** @inline */
function addProducts(sums: v128, a: v128, b: v128): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(a, b));
}

/** @inline */
function addRow(c: Floats, scale: f32, scales: Floats, left: v128, right: v128): void {
  const own = flushed(all(scale));
  put(c, 0, madd(mul(f32x4.convert_i32x4_s(left), get(scales, 0)), own, get(c, 0)));
  put(c, 4, madd(mul(f32x4.convert_i32x4_s(right), get(scales, 4)), own, get(c, 4)));
}

/** Adds one 4 x 8 tile to C. Most of the writer's time goes here. */
function addTile(
  rows: i32,
  columns: i32,
  depth: i32,
  a: Ints,
  aScales: Floats,
  b: Ints,
  bScales: Floats,
  c: Floats,
): void {
  let left0 = i32x4.splat(0),
    left1 = left0,
    left2 = left0,
    left3 = left0;
  let right0 = left0,
    right1 = left0,
    right2 = left0,
    right3 = left0;
  const end = at(a, depth * TILE_ROWS);
  do {
    const left = v128.load(b);
    const right = v128.load(b, 16);
    const x0 = v128.load32_splat(a);
    left0 = addProducts(left0, x0, left);
    right0 = addProducts(right0, x0, right);
    const x1 = v128.load32_splat(a, 4);
    left1 = addProducts(left1, x1, left);
    right1 = addProducts(right1, x1, right);
    const x2 = v128.load32_splat(a, 8);
    left2 = addProducts(left2, x2, left);
    right2 = addProducts(right2, x2, right);
    const x3 = v128.load32_splat(a, 12);
    left3 = addProducts(left3, x3, left);
    right3 = addProducts(right3, x3, right);
    a += 16;
    b += 32;
  } while (a !== end);
  addRow(c, floatAt(aScales, 0), bScales, left0, right0);
  if (rows > 1) addRow(at(c, columns), floatAt(aScales, 1), bScales, left1, right1);
  if (rows > 2) addRow(at(c, 2 * columns), floatAt(aScales, 2), bScales, left2, right2);
  if (rows > 3) addRow(at(c, 3 * columns), floatAt(aScales, 3), bScales, left3, right3);
}

/** C += A B', with `depth` in words. An item is eight columns of C. */
export function fixedMatmul(
  from: i32,
  to: i32,
  rows: i32,
  columns: i32,
  depth: i32,
  a: Ints,
  aScales: Floats,
  b: Ints,
  bScales: Floats,
  c: Floats,
): void {
  const block = max(1, BLOCK_WORDS / depth / TILE_COLUMNS);
  for (let first = from; first < to; first += block) {
    const end = min(first + block, to) * TILE_COLUMNS;
    for (let i = 0; i < rows; i += TILE_ROWS) {
      for (let j = first * TILE_COLUMNS; j < end; j += TILE_COLUMNS) {
        addTile(
          rows - i,
          columns,
          depth,
          at(a, i * depth),
          at(aScales, i),
          at(b, j * depth),
          at(bScales, j),
          at(c, i * columns + j),
        );
      }
    }
  }
}
