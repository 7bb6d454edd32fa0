/** Products with a frozen matrix in 16-bit integers; fixed-point.as.ts does the work. */
import type { TensorInfo } from '@tensorflow/tfjs';
import type { WasmBackend } from './backend.ts';
import { productCost } from './matmul.ts';
import { TILE_COLUMNS, TILE_ROWS } from './sizes.as.ts';

/** The addresses of a rounded matrix: half a word for each number, and a float for each row. */
export type Fixed = Record<'words' | 'scales', number>;

/** Rounds the right-hand factor of `addFixedProduct`. Both its sides are multiples of 8. */
export function roundFactor(
  wasm: WasmBackend,
  x: TensorInfo,
  into: Fixed,
  lanes = TILE_COLUMNS,
): void {
  const [rows, size] = x.shape;
  wasm.run('toFixed', Math.ceil(rows / lanes), lanes * size, { x, rows, size, lanes, ...into });
}

/** c += x b' */
export function addFixedProduct(wasm: WasmBackend, c: TensorInfo, x: TensorInfo, b: Fixed): void {
  const [[rows, columns], depth] = [c.shape, x.shape[1] / 2];
  const height = TILE_ROWS * Math.ceil(rows / TILE_ROWS);
  const [words, scales] = [[height, depth], [height]].map((shape) =>
    wasm.addressOf(wasm.make(shape)),
  );
  roundFactor(wasm, x, { words, scales }, TILE_ROWS);
  wasm.run('fixedMatmul', columns / TILE_COLUMNS, productCost(height, TILE_COLUMNS, depth), {
    rows,
    columns,
    depth,
    a: words,
    aScales: scales,
    b: b.words,
    bScales: b.scales,
    c,
  });
}
