/** `dropout` on the CPU. */
import type { TensorInfo } from '@tensorflow/tfjs';
import { sizeOf } from '../../shapes.ts';
import type { WasmBackend } from '../../wasm/backend.ts';
import { implement } from '../../wasm/implement.ts';
import { DROPOUT, type DropoutAttrs } from './op.ts';

function drop(wasm: WasmBackend, x: TensorInfo, attrs: DropoutAttrs): TensorInfo {
  const y = wasm.make(x.shape);
  wasm.run('dropout', sizeOf(x), 2, { x, y, ...attrs });
  return y;
}

implement(DROPOUT, {
  forward: ({ inputs, attrs }, wasm) => ({ output: drop(wasm, inputs.x, attrs) }),
  backward: ({ dy, attrs }, wasm) => ({ x: drop(wasm, dy, attrs) }),
});
