/**
 * Matrix products, in the manner of BLIS. Blocks of both factors are first packed into panels, in
 * the order in which they will be read, and a 4 x 8 tile of the result then stays in registers.
 * Packing absorbs transposes and strides, so one inner loop serves every case.
 *
 * A factor is an address and two strides, in floats, of which one must be 1: from one row of A (or
 * column of B) to the next, and along the depth that the product sums over.
 */
import { add, all, at, Floats, get, madd, only, put, putSome } from './simd.as';

export const TILE_ROWS = 4;
export const TILE_COLUMNS = 8;
// A panel of B stays in the first-level cache, and a block of A in the second.
const BLOCK_DEPTH = 384;
const BLOCK_ROWS = 256;
const BLOCK_COLUMNS = 64;

// Each thread has an instance of the module, and so its own copy of these.
let packedA: Floats = 0;
let packedB: Floats = 0;
let spareTile: Floats = 0;

/** Gives this thread its `SCRATCH_BYTES` of the heap. */
export function useScratch(scratch: Floats): void {
  packedA = scratch;
  packedB = at(packedA, BLOCK_ROWS * BLOCK_DEPTH);
  spareTile = at(packedB, BLOCK_COLUMNS * BLOCK_DEPTH);
}

/** Packs up to four lines that run along the depth, by transposing 4 x 4 squares. */
function packAlong(
  target: Floats,
  width: i32,
  source: Floats,
  lines: i32,
  stride: i32,
  depth: i32,
): void {
  // A missing line repeats the first; its products are never stored.
  const line1 = lines > 1 ? at(source, stride) : source;
  const line2 = lines > 2 ? at(source, 2 * stride) : source;
  const line3 = lines > 3 ? at(source, 3 * stride) : source;
  for (let k = 0; k < depth; k += 4) {
    const a = get(source, k);
    const b = get(line1, k);
    const c = get(line2, k);
    const d = get(line3, k);
    const abLow = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
    const cdLow = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
    const abHigh = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
    const cdHigh = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
    put(target, 0, v128.shuffle<f64>(abLow, cdLow, 0, 2));
    if (k + 1 < depth) put(target, width, v128.shuffle<f64>(abLow, cdLow, 1, 3));
    if (k + 2 < depth) put(target, 2 * width, v128.shuffle<f64>(abHigh, cdHigh, 0, 2));
    if (k + 3 < depth) put(target, 3 * width, v128.shuffle<f64>(abHigh, cdHigh, 1, 3));
    target = at(target, 4 * width);
  }
}

/** Packs up to four lines that lie side by side. */
function packAcross(
  target: Floats,
  width: i32,
  source: Floats,
  lines: i32,
  stride: i32,
  depth: i32,
): void {
  const mask = only(i32x4.splat(-1), lines, all(0));
  for (let k = 0; k < depth; k++) {
    put(target, 0, v128.and(get(source, 0), mask));
    target = at(target, width);
    source = at(source, stride);
  }
}

/** Packs rows of A or columns of B into panels of [depth, width], the last one padded. */
export function pack(
  target: Floats,
  width: i32,
  source: Floats,
  lines: i32,
  lineStride: i32,
  depth: i32,
  depthStride: i32,
): void {
  const padded = (lines + width - 1) & -width;
  // Lines side by side are read a few rows at a time, to use all of each cache line while it is near.
  const stretch = depthStride === 1 ? depth : 16;
  for (let k = 0; k < depth; k += stretch) {
    const steps = min(stretch, depth - k);
    for (let line = 0; line < padded; line += 4) {
      const place = at(target, (line & -width) * depth + k * width + (line & (width - 1)));
      const origin = at(source, min(line, lines - 1) * lineStride + k * depthStride);
      if (depthStride === 1) packAlong(place, width, origin, lines - line, lineStride, steps);
      else packAcross(place, width, origin, lines - line, depthStride, steps);
    }
  }
}

/** One tile of C = start + A B. Eight sums, two vectors of B and four of A fill the registers. */
function tile(
  a: Floats,
  b: Floats,
  depth: i32,
  c: Floats,
  cStride: i32,
  start: Floats,
  startStride: i32,
): void {
  let left0 = all(0),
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
    const a0 = v128.load32_splat(a);
    left0 = madd(a0, left, left0);
    right0 = madd(a0, right, right0);
    const a1 = v128.load32_splat(a, 4);
    left1 = madd(a1, left, left1);
    right1 = madd(a1, right, right1);
    const a2 = v128.load32_splat(a, 8);
    left2 = madd(a2, left, left2);
    right2 = madd(a2, right, right2);
    const a3 = v128.load32_splat(a, 12);
    left3 = madd(a3, left, left3);
    right3 = madd(a3, right, right3);
    a += 16;
    b += 32;
  } while (a !== end);
  if (start) {
    left0 = add(left0, get(start, 0));
    right0 = add(right0, get(start, 4));
    left1 = add(left1, get(start, startStride));
    right1 = add(right1, get(start, startStride + 4));
    left2 = add(left2, get(start, 2 * startStride));
    right2 = add(right2, get(start, 2 * startStride + 4));
    left3 = add(left3, get(start, 3 * startStride));
    right3 = add(right3, get(start, 3 * startStride + 4));
  }
  put(c, 0, left0);
  put(c, 4, right0);
  put(c, cStride, left1);
  put(c, cStride + 4, right1);
  put(c, 2 * cStride, left2);
  put(c, 2 * cStride + 4, right2);
  put(c, 3 * cStride, left3);
  put(c, 3 * cStride + 4, right3);
}

/** Copies the part of `spareTile` that lies inside C. */
function storeEdge(
  rows: i32,
  columns: i32,
  c: Floats,
  cStride: i32,
  start: Floats,
  startStride: i32,
): void {
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns; j += 4) {
      let value = get(spareTile, i * TILE_COLUMNS + j);
      if (start) value = add(value, get(start, i * startStride + j));
      putSome(at(c, i * cStride), j, columns, value);
    }
  }
}

/** C = start + A B, from packed factors. */
function multiplyPanels(
  rows: i32,
  columns: i32,
  depth: i32,
  a: Floats,
  b: Floats,
  c: Floats,
  cStride: i32,
  start: Floats,
  startStride: i32,
): void {
  for (let j = 0; j < columns; j += TILE_COLUMNS) {
    const panelB = at(b, j * depth);
    for (let i = 0; i < rows; i += TILE_ROWS) {
      const panelA = at(a, i * depth);
      const corner = at(c, i * cStride + j);
      const first = start ? at(start, i * startStride + j) : 0;
      if (i + TILE_ROWS <= rows && j + TILE_COLUMNS <= columns) {
        tile(panelA, panelB, depth, corner, cStride, first, startStride);
      } else {
        tile(panelA, panelB, depth, spareTile, TILE_COLUMNS, 0, 0);
        storeEdge(
          min(TILE_ROWS, rows - i),
          min(TILE_COLUMNS, columns - j),
          corner,
          cStride,
          first,
          startStride,
        );
      }
    }
  }
}

/**
 * C = start + A B on this thread. `start` may be 0, a bias (with stride 0) or C itself.
 * With `bColumn` and `bDepth` both 0, B is as `packFactor` left it.
 */
export function multiply(
  rows: i32,
  columns: i32,
  depth: i32,
  a: Floats,
  aRow: i32,
  aDepth: i32,
  b: Floats,
  bColumn: i32,
  bDepth: i32,
  c: Floats,
  cStride: i32,
  start: Floats,
  startStride: i32,
): void {
  if (depth === 0) {
    for (let i = 0; i < rows; i++) {
      for (let j = 0; j < columns; j += 4) {
        putSome(at(c, i * cStride), j, columns, start ? get(start, i * startStride + j) : all(0));
      }
    }
  }
  const ready = bColumn === 0 && bDepth === 0;
  for (let k = 0; k < depth; k += BLOCK_DEPTH) {
    const steps = min(BLOCK_DEPTH, depth - k);
    for (let i = 0; i < rows; i += BLOCK_ROWS) {
      const height = min(BLOCK_ROWS, rows - i);
      pack(packedA, TILE_ROWS, at(a, i * aRow + k * aDepth), height, aRow, steps, aDepth);
      for (let j = 0; j < columns; j += BLOCK_COLUMNS) {
        const width = min(BLOCK_COLUMNS, columns - j);
        const panels = ready ? at(b, k * paddedColumns(columns) + j * steps) : packedB;
        if (!ready)
          pack(
            panels,
            TILE_COLUMNS,
            at(b, j * bColumn + k * bDepth),
            width,
            bColumn,
            steps,
            bDepth,
          );
        const first = start ? at(start, i * startStride + j) : 0;
        multiplyPanels(
          height,
          width,
          steps,
          packedA,
          panels,
          at(c, i * cStride + j),
          cStride,
          first,
          startStride,
        );
      }
    }
    start = c;
    startStride = cStride;
  }
}

function paddedColumns(columns: i32): i32 {
  return (columns + TILE_COLUMNS - 1) & -TILE_COLUMNS;
}

/** Packs all of a B that is to be used many times. An item is a panel. */
export function packFactor(
  from: i32,
  to: i32,
  b: Floats,
  columns: i32,
  depth: i32,
  bColumn: i32,
  bDepth: i32,
  packed: Floats,
): void {
  const j = from * TILE_COLUMNS;
  const width = min(to * TILE_COLUMNS, columns) - j;
  for (let k = 0; k < depth; k += BLOCK_DEPTH) {
    const steps = min(BLOCK_DEPTH, depth - k);
    const panels = at(packed, k * paddedColumns(columns) + j * steps);
    pack(panels, TILE_COLUMNS, at(b, j * bColumn + k * bDepth), width, bColumn, steps, bDepth);
  }
}

/** C = bias + A B. An item is 8 rows of C, or 8 columns. */
export function matmul(
  from: i32,
  to: i32,
  byRows: bool,
  rows: i32,
  columns: i32,
  depth: i32,
  a: Floats,
  aRow: i32,
  aDepth: i32,
  b: Floats,
  bColumn: i32,
  bDepth: i32,
  bias: Floats,
  c: Floats,
): void {
  const i = byRows ? from * 8 : 0;
  const j = byRows ? 0 : from * 8;
  const height = byRows ? min(to * 8, rows) - i : rows;
  const width = byRows ? columns : min(to * 8, columns) - j;
  multiply(
    height,
    width,
    depth,
    at(a, i * aRow),
    aRow,
    aDepth,
    at(b, j * bColumn),
    bColumn,
    bDepth,
    at(c, i * columns + j),
    columns,
    bias ? at(bias, j) : 0,
    0,
  );
}
