/** Matrix products of whole tensors; matmul.as.ts does the work. */
import type { TensorInfo } from '@tensorflow/tfjs';
import { rowsOf, widthOf } from '../shapes.ts';
import type { WasmBackend } from './backend.ts';
import { STRIP, TILE_COLUMNS } from './sizes.as.ts';

/** A tensor read as a matrix, with strides in floats. */
export interface Matrix {
  tensor: TensorInfo;
  rows: number;
  columns: number;
  rowStride: number;
  columnStride: number;
}

/** The last axis gives the columns, and all the others the rows. */
export function matrix(tensor: TensorInfo): Matrix {
  const columns = widthOf(tensor);
  return { tensor, rows: rowsOf(tensor), columns, rowStride: columns, columnStride: 1 };
}

export function transposed(tensor: TensorInfo): Matrix {
  const rows = widthOf(tensor);
  return { tensor, rows, columns: rowsOf(tensor), rowStride: 1, columnStride: rows };
}

/** Roughly the cycles that a product takes. */
export function productCost(rows: number, columns: number, depth: number): number {
  return (rows * columns * depth) / 5;
}

/** a b + bias, as a tensor of the given shape. */
export function matmul(
  wasm: WasmBackend,
  a: Matrix,
  b: Matrix,
  shape: number[],
  bias: TensorInfo | null = null,
): TensorInfo {
  const c = wasm.make(shape);
  matmulInto(wasm, c, a, b, bias, 0);
  return c;
}

/** c = start + a b. `start` may be c itself; with a stride of 0 it is one row, as a bias is. */
export function matmulInto(
  wasm: WasmBackend,
  c: TensorInfo,
  a: Matrix,
  b: Matrix,
  start: TensorInfo | null,
  startRow = b.columns,
): void {
  const [rows, columns, depth] = [a.rows, b.columns, a.columns];
  const { rowStride: aRow, columnStride: aColumn } = a;
  // The longer side is cut. Threads then share a small B, or each packs its own part of a large one.
  const cutRows = rows >= columns;
  const items = Math.ceil(Math.max(rows, columns) / STRIP);
  wasm.run('matmul', items, productCost(STRIP, Math.min(rows, columns), depth), {
    cutRows,
    rows,
    columns,
    depth,
    a: a.tensor,
    aRow,
    aColumn,
    b: cutRows ? packFactor(wasm, b) : b.tensor,
    bRow: b.rowStride,
    bColumn: b.columnStride,
    start,
    startRow,
    c,
  });
}

/** A right-hand factor packed once, for a kernel that multiplies by it many times. */
export function packFactor(wasm: WasmBackend, b: Matrix): TensorInfo {
  const { rows, columns } = b;
  const count = Math.ceil(columns / TILE_COLUMNS);
  const panels = wasm.make([count, rows, TILE_COLUMNS]);
  wasm.run('packFactor', count, 4 * rows, { ...b, b: b.tensor, panels });
  return panels;
}
