/** Products in 16-bit integers, for training; fixed-point.as.ts does the work. */
import type { TensorInfo } from '@tensorflow/tfjs';
import type { WasmBackend } from './backend.ts';
import { productCost } from './matmul.ts';
import { isX86 } from './platform.ts';
import { TILE_COLUMNS, TILE_ROWS } from './sizes.as.ts';

/** Arm takes three instructions for the integer product that x86 has one for. */
export function gainsByRounding({ shape }: TensorInfo): boolean {
  return isX86() && shape.every((side) => side % TILE_COLUMNS === 0);
}

/** Half a word for each number, and a float for each row. */
function rounded(wasm: WasmBackend, x: TensorInfo, lanes: number): [TensorInfo, TensorInfo] {
  const [rows, size] = x.shape;
  const groups = Math.ceil(rows / lanes);
  const [words, scales] = [wasm.make([groups * lanes, size / 2]), wasm.make([groups * lanes])];
  wasm.run('toFixed', groups, lanes * size, { x, rows, size, lanes, words, scales });
  return [words, scales];
}

/** c += x y'. `y` is rounded anew each time, since a kept copy would not fit a tab beside it. */
export function addFixedProduct(
  wasm: WasmBackend,
  c: TensorInfo,
  x: TensorInfo,
  y: TensorInfo,
): void {
  const [[a, aScales], [b, bScales]] = [
    rounded(wasm, x, TILE_ROWS),
    rounded(wasm, y, TILE_COLUMNS),
  ];
  const [[rows, columns], [height, depth]] = [c.shape, a.shape];
  const cost = productCost(height, TILE_COLUMNS, depth);
  wasm.run('fixedMatmul', columns / TILE_COLUMNS, cost, {
    rows,
    columns,
    depth,
    a,
    aScales,
    b,
    bScales,
    c,
  });
}
