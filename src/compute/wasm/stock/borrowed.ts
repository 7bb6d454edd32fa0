/**
 * What our models do not spend time in (whole-number arithmetic, sorting, and so on) is left to the
 * plain loops of TF.js's `cpu` backend, on copies of the inputs. So every stock op works.
 */
import * as tf from '@tensorflow/tfjs';
import type { WasmBackend } from '../backend.ts';
import { implementStock } from '../implement.ts';

type TensorInfo = tf.TensorInfo;
type Inputs = Record<string, TensorInfo>;

export function runOnCpu(
  name: string,
  inputs: Inputs,
  attrs: object,
  wasm: WasmBackend,
): TensorInfo | TensorInfo[] {
  // At its first use under Node it would print advice to install another backend.
  const cpu = Object.assign(tf.findBackend('cpu'), { firstUse: false });
  const copies: TensorInfo[] = [];
  // Some kernels take a list of inputs, and some a record.
  const copied: Inputs = Object.assign(Array.isArray(inputs) ? [] : {}, inputs);
  for (const [key, input] of Object.entries(inputs)) {
    if (!input) continue;
    const { dataId, shape, dtype } = input;
    copied[key] = { dataId: cpu.write(wasm.readSync(dataId), shape, dtype), shape, dtype };
    copies.push(copied[key]);
  }
  const bringBack = (output: TensorInfo): TensorInfo => {
    copies.push(output);
    const result = wasm.make(output.shape, output.dtype);
    wasm.view(result).set(cpu.readSync(output.dataId) as tf.TypedArray);
    return result;
  };
  try {
    const { kernelFunc } = tf.getKernel(name, 'cpu');
    const result = kernelFunc({ inputs: copied, attrs: attrs as tf.NamedAttrMap, backend: cpu });
    return Array.isArray(result) ? result.map(bringBack) : bringBack(result);
  } finally {
    for (const { dataId } of copies) cpu.disposeData(dataId);
  }
}

/** Implements a stock kernel for floats and booleans, and borrows it for whole numbers. */
export function implementForFloats<Attrs extends object = object>(
  name: string,
  kernel: (inputs: Inputs, attrs: Attrs, wasm: WasmBackend) => TensorInfo | TensorInfo[],
): void {
  implementStock<Attrs>(name, (inputs, attrs, wasm) => {
    for (const key in inputs)
      if (inputs[key].dtype === 'int32') return runOnCpu(name, inputs, attrs, wasm);
    return kernel(inputs, attrs, wasm);
  });
}

export function borrowMissingKernels(): void {
  for (const { kernelName } of tf.getKernelsForBackend('cpu')) {
    if (tf.getKernel(kernelName, 'wasm')) continue;
    implementStock(kernelName, (inputs, attrs, wasm) => runOnCpu(kernelName, inputs, attrs, wasm));
  }
}
