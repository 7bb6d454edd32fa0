/** Matrix products of whole tensors; matmul.as.ts does the work. */
import type { TensorInfo } from '@tensorflow/tfjs';
import { rowsOf, widthOf } from '../shapes.ts';
import type { WasmBackend } from './backend.ts';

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
  const [rows, columns, depth] = [a.rows, b.columns, a.columns];
  const c = wasm.make(shape);
  // Every piece packs all of the factor that is not cut, so cut the larger.
  const byRows = rows >= columns;
  const items = Math.ceil(Math.max(rows, columns) / 8);
  wasm.run('matmul', items, productCost(8, Math.min(rows, columns), depth), {
    byRows,
    rows,
    columns,
    depth,
    a: a.tensor,
    aRow: a.rowStride,
    aDepth: a.columnStride,
    b: b.tensor,
    bColumn: b.columnStride,
    bDepth: b.rowStride,
    bias,
    c,
  });
  return c;
}

/** A right-hand factor packed once, for a kernel that multiplies by it many times. */
export function packFactor(wasm: WasmBackend, b: Matrix): TensorInfo {
  const { rows: depth, columns } = b;
  const panels = Math.ceil(columns / 8);
  const packed = wasm.make([panels, depth, 8]);
  wasm.run('packFactor', panels, 8 * depth, {
    b: b.tensor,
    columns,
    depth,
    bColumn: b.columnStride,
    bDepth: b.rowStride,
    packed,
  });
  return packed;
}
