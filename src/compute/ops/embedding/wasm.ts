/** `embedding` on the CPU. */
import type { TensorInfo } from '@tensorflow/tfjs';
import { rowsOf, sizeOf, widthOf } from '../../shapes.ts';
import type { WasmBackend } from '../../wasm/backend.ts';
import { implement } from '../../wasm/implement.ts';
import { EMBEDDING } from './op.ts';

export function gatherRows(wasm: WasmBackend, table: TensorInfo, ids: TensorInfo): TensorInfo {
  const size = widthOf(table);
  const y = wasm.make([...ids.shape, size]);
  wasm.run('gatherRows', sizeOf(ids), size, { table, words: rowsOf(table), size, ids, y });
  return y;
}

/** A table of the given shape, in which each row is the sum of the `rows` that have its id. */
export function scatterRows(
  wasm: WasmBackend,
  rows: TensorInfo,
  ids: TensorInfo,
  shape: number[],
): TensorInfo {
  const table = wasm.make(shape);
  const size = widthOf(table);
  wasm.run('scatterRows', rowsOf(table), size, { rows, count: sizeOf(ids), size, ids, table });
  return table;
}

implement(EMBEDDING, {
  forward: ({ inputs: { table, ids } }, wasm) => ({ output: gatherRows(wasm, table, ids) }),
  backward: ({ inputs: { table, ids }, dy }, wasm) => ({
    table: scatterRows(wasm, dy, ids, table.shape),
  }),
});
