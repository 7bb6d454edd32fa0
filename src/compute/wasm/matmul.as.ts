/**
 * Matrix products. A 4 x 8 tile of the result stays in registers while the depth is summed over.
 * Four rows of A stay in the first-level cache while a block of B streams past from the second, so
 * B is packed in the order in which it is read, and A is read where it lies.
 *
 * Every element is summed in the same order, however a product is cut up between threads.
 */
import {
  addressIn,
  byRows,
  columnStrideOf,
  exists,
  isPacked,
  Matrix,
  packed,
  part,
  rowStrideOf,
  strided,
} from './matrix.as';
import { BLOCK_DEPTH, BLOCK_FLOATS, STRIP, TILE_COLUMNS, TILE_ROWS } from './sizes.as';
import { add, all, at, Floats, get, madd, put, putSome } from './simd.as';

// Each thread has an instance of the module, and so its own copy of these.
let blockOfB: Floats = 0;
let stripOfA: Floats = 0;

/** Gives this thread its `SCRATCH_BYTES` of the heap. */
export function useScratch(scratch: Floats): void {
  blockOfB = scratch;
  stripOfA = at(scratch, BLOCK_FLOATS);
}

/** Turns four columns that run along memory into half a panel, a 4 x 4 square at a time. */
function packColumns(target: Floats, b: Matrix, rows: i32, column: i32, last: i32): void {
  const column0 = addressIn(b, 0, min(column, last));
  const column1 = addressIn(b, 0, min(column + 1, last));
  const column2 = addressIn(b, 0, min(column + 2, last));
  const column3 = addressIn(b, 0, min(column + 3, last));
  for (let k = 0; k < rows; k += 4, target += 128) {
    const w = get(column0, k);
    const x = get(column1, k);
    const y = get(column2, k);
    const z = get(column3, k);
    const wxLow = v128.shuffle<f32>(w, x, 0, 4, 1, 5);
    const yzLow = v128.shuffle<f32>(y, z, 0, 4, 1, 5);
    const wxHigh = v128.shuffle<f32>(w, x, 2, 6, 3, 7);
    const yzHigh = v128.shuffle<f32>(y, z, 2, 6, 3, 7);
    v128.store(target, v128.shuffle<f64>(wxLow, yzLow, 0, 2));
    if (k + 1 < rows) v128.store(target, v128.shuffle<f64>(wxLow, yzLow, 1, 3), 32);
    if (k + 2 < rows) v128.store(target, v128.shuffle<f64>(wxHigh, yzHigh, 0, 2), 64);
    if (k + 3 < rows) v128.store(target, v128.shuffle<f64>(wxHigh, yzHigh, 1, 3), 96);
  }
}

/** Copies B into panels. The last one is filled up with floats whose products are never stored. */
function pack(target: Floats, b: Matrix, rows: i32, columns: i32): Matrix {
  const panels = packed(target, rows);
  const step = at(0, rowStrideOf(b));
  if (columnStrideOf(b) !== 1) {
    for (let j = 0; j < columns; j += TILE_COLUMNS) {
      packColumns(addressIn(panels, 0, j), b, rows, j, columns - 1);
      packColumns(at(addressIn(panels, 0, j), 4), b, rows, j + 4, columns - 1);
    }
    return panels;
  }
  // A few rows at a time, so that both the reads and the writes use whole cache lines.
  for (let k = 0; k < rows; k += 8) {
    for (let j = 0; j < columns; j += TILE_COLUMNS) {
      let source = addressIn(b, k, j);
      let place = addressIn(panels, k, j);
      for (let left = min(8, rows - k); left > 0; left--, source += step, place += 32) {
        v128.store(place, v128.load(source));
        v128.store(place, v128.load(source, 16), 16);
      }
    }
  }
  return panels;
}

/** Copies `STRIP` rows of a transposed A, whose cache lines would otherwise evict one another. */
function packStrip(a: Matrix, depth: i32): Matrix {
  const step = at(0, columnStrideOf(a));
  const end = at(stripOfA, depth * STRIP);
  let source = addressIn(a, 0);
  for (let place = stripOfA; place !== end; place += 64, source += step) {
    v128.store(place, v128.load(source));
    v128.store(place, v128.load(source, 16), 16);
    v128.store(place, v128.load(source, 32), 32);
    v128.store(place, v128.load(source, 48), 48);
  }
  return strided(stripOfA, 1, STRIP);
}

/** Stores one row of a tile. @inline */
function finishRow(
  c: Matrix,
  start: Matrix,
  row: i32,
  j: i32,
  columns: i32,
  left: v128,
  right: v128,
): void {
  if (exists(start)) {
    left = add(left, get(addressIn(start, row), j));
    right = add(right, get(addressIn(start, row), j + 4));
  }
  const target = addressIn(c, row);
  if (j + TILE_COLUMNS <= columns) {
    put(target, j, left);
    put(target, j + 4, right);
  } else {
    putSome(target, j, columns, left);
    putSome(target, j + 4, columns, right);
  }
}

/** The first four rows of C = start + A B, with B packed. Nearly all the time of training goes here. */
function multiplyRows(
  rows: i32,
  columns: i32,
  depth: i32,
  a: Matrix,
  b: Matrix,
  c: Matrix,
  start: Matrix,
): void {
  // A row that is missing repeats the last, and is not stored.
  const a0 = addressIn(a, 0);
  const a1 = addressIn(a, min(1, rows - 1));
  const a2 = addressIn(a, min(2, rows - 1));
  const a3 = addressIn(a, min(3, rows - 1));
  const step = at(0, columnStrideOf(a));
  const end = depth * step;
  for (let j = 0; j < columns; j += TILE_COLUMNS) {
    let left0 = all(0),
      left1 = left0,
      left2 = left0,
      left3 = left0;
    let right0 = left0,
      right1 = left0,
      right2 = left0,
      right3 = left0;
    let panel = addressIn(b, 0, j);
    let k: u32 = 0;
    do {
      const left = v128.load(panel);
      const right = v128.load(panel, 16);
      const x0 = v128.load32_splat(a0 + k);
      left0 = madd(x0, left, left0);
      right0 = madd(x0, right, right0);
      const x1 = v128.load32_splat(a1 + k);
      left1 = madd(x1, left, left1);
      right1 = madd(x1, right, right1);
      const x2 = v128.load32_splat(a2 + k);
      left2 = madd(x2, left, left2);
      right2 = madd(x2, right, right2);
      const x3 = v128.load32_splat(a3 + k);
      left3 = madd(x3, left, left3);
      right3 = madd(x3, right, right3);
      panel += 32;
      k += step;
    } while (k !== end);
    finishRow(c, start, 0, j, columns, left0, right0);
    if (rows > 1) finishRow(c, start, 1, j, columns, left1, right1);
    if (rows > 2) finishRow(c, start, 2, j, columns, left2, right2);
    if (rows > 3) finishRow(c, start, 3, j, columns, left3, right3);
  }
}

/** C = start + A B on this thread. `start` may be none, a bias or C itself. B may be packed. */
export function multiply(
  rows: i32,
  columns: i32,
  depth: i32,
  a: Matrix,
  b: Matrix,
  c: Matrix,
  start: Matrix,
): void {
  if (depth === 0) {
    for (let i = 0; i < rows; i++) {
      for (let j = 0; j < columns; j += 4)
        putSome(addressIn(c, i), j, columns, exists(start) ? get(addressIn(start, i), j) : all(0));
    }
  }
  for (let k = 0; k < depth; k += BLOCK_DEPTH, start = c) {
    const steps = min(BLOCK_DEPTH, depth - k);
    const blockColumns = (BLOCK_FLOATS / steps) & -TILE_COLUMNS;
    for (let j = 0; j < columns; j += blockColumns) {
      const width = min(blockColumns, columns - j);
      const block = isPacked(b) ? part(b, k, j) : pack(blockOfB, part(b, k, j), steps, width);
      for (let i = 0; i < rows; i += STRIP) {
        const strip = columnStrideOf(a) === 1 ? part(a, i, k) : packStrip(part(a, i, k), steps);
        for (let row = i; row < min(i + STRIP, rows); row += TILE_ROWS) {
          multiplyRows(
            rows - row,
            width,
            steps,
            part(strip, row - i, 0),
            block,
            part(c, row, j),
            part(start, row, j),
          );
        }
      }
    }
  }
}

/** Packs all of a B that is to be used many times. An item is a panel. */
export function packFactor(
  from: i32,
  to: i32,
  b: Floats,
  rows: i32,
  columns: i32,
  rowStride: i32,
  columnStride: i32,
  panels: Floats,
): void {
  const j = from * TILE_COLUMNS;
  const source = part(strided(b, rowStride, columnStride), 0, j);
  pack(at(panels, j * rows), source, rows, min(to * TILE_COLUMNS, columns) - j);
}

/** C = start + A B. An item is `STRIP` rows of C, and B is then packed; or else `STRIP` columns. */
export function matmul(
  from: i32,
  to: i32,
  cutRows: bool,
  rows: i32,
  columns: i32,
  depth: i32,
  a: Floats,
  aRow: i32,
  aColumn: i32,
  b: Floats,
  bRow: i32,
  bColumn: i32,
  start: Floats,
  startRow: i32,
  c: Floats,
): void {
  const i = cutRows ? from * STRIP : 0;
  const j = cutRows ? 0 : from * STRIP;
  const height = cutRows ? min(to * STRIP, rows) - i : rows;
  const width = cutRows ? columns : min(to * STRIP, columns) - j;
  const left = part(strided(a, aRow, aColumn), i, 0);
  const right = cutRows ? packed(b, depth) : part(strided(b, bRow, bColumn), 0, j);
  const first = part(byRows(start, startRow), i, j);
  multiply(height, width, depth, left, right, part(byRows(c, columns), i, j), first);
}
