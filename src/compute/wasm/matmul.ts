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
  const [rows, columns, depth] = [a.rows, b.columns, a.columns];
  const c = wasm.make(shape);
  const given = {
    rows,
    columns,
    depth,
    a: a.tensor,
    aRow: a.rowStride,
    aColumn: a.columnStride,
    bias,
    c,
  };
  const cost = productCost(STRIP, Math.min(rows, columns), depth);
  // The longer side is cut. Threads then share a small B, or each packs its own part of a large one.
  if (rows >= columns) {
    wasm.run('matmulByRows', Math.ceil(rows / STRIP), cost, {
      ...given,
      panels: packFactor(wasm, b),
    });
  } else {
    const right = { b: b.tensor, bRow: b.rowStride, bColumn: b.columnStride };
    wasm.run('matmulByColumns', Math.ceil(columns / STRIP), cost, { ...given, ...right });
  }
  return c;
}

/** A right-hand factor packed once, for a kernel that multiplies by it many times. */
export function packFactor(wasm: WasmBackend, { tensor, ...layout }: Matrix): TensorInfo {
  const count = Math.ceil(layout.columns / TILE_COLUMNS);
  const panels = wasm.make([count, layout.rows, TILE_COLUMNS]);
  wasm.run('packFactor', count, 4 * layout.rows, { b: tensor, ...layout, panels });
  return panels;
}
