/** Registers TF.js kernels for the `wasm` backend, each inside a scope that frees its temporaries. */
import * as tf from '@tensorflow/tfjs';
import type { Kernels } from '../op.ts';
import type { WasmBackend } from './backend.ts';

type TensorInfo = tf.TensorInfo;

export function implement<Inputs, Attrs>(
  op: { implement(backendName: string, kernels: Kernels<Inputs, Attrs, WasmBackend>): void },
  { forward, backward }: Kernels<Inputs, Attrs, WasmBackend>,
): void {
  op.implement('wasm', {
    forward: (call, wasm) =>
      wasm.scope(
        () => forward(call, wasm),
        ({ output, saved = [] }) => [output, ...saved],
      ),
    backward:
      backward &&
      ((call, wasm) =>
        wasm.scope(
          () => backward(call, wasm),
          (gradients) => [...call.wanted].flatMap((name) => gradients[name] ?? []),
        )),
  });
}

/** Implements one of TF.js's own kernels. */
export function implementStock<Attrs = object, Inputs = Record<string, TensorInfo>>(
  kernelName: string,
  kernel: (inputs: Inputs, attrs: Attrs, wasm: WasmBackend) => TensorInfo | TensorInfo[],
): void {
  tf.registerKernel({
    kernelName,
    backendName: 'wasm',
    kernelFunc: ({ inputs, attrs, backend }) => {
      const wasm = backend as WasmBackend;
      return wasm.scope(
        () => kernel(inputs as Inputs, attrs as Attrs, wasm),
        (result) => (Array.isArray(result) ? result : [result]),
      );
    },
  });
}
