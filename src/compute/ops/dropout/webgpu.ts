/** `dropout` in WGSL, as a formula that shares a dispatch with the arithmetic round it. */
import type { TensorInfo } from '@tensorflow/tfjs';
import type { Gpu } from '../../webgpu/gpu.ts';
import type { Script } from '../../webgpu/script.ts';
import { DROPOUT, type DropoutAttrs } from './op.ts';

function masked(given: TensorInfo, { seed, threshold, scale }: DropoutAttrs, gpu: Gpu): TensorInfo {
  const x = gpu.formulas.operand(given);
  const at = (index: string, script: Script): string => {
    let hash = script.let(`${index} * 0x9e3779b9u + ${script.size(seed)}`);
    hash = script.let(`(${hash} ^ (${hash} >> 16u)) * 0x21f0aaadu`);
    hash = script.let(`(${hash} ^ (${hash} >> 15u)) * 0x735a2d97u`);
    const scaled = `${script.element(scale, index)} * ${script.element(x, index)}`;
    return `select(0.0, ${scaled}, (${hash} ^ (${hash} >> 15u)) >= ${script.size(threshold)})`;
  };
  return gpu.formulas.defer(x.shape, { operands: [x], at })!;
}

DROPOUT.implement<Gpu>('webgpu', {
  forward: ({ inputs, attrs }, gpu) => ({ output: masked(inputs.x, attrs, gpu) }),
  backward: ({ dy, attrs }, gpu) => ({ x: masked(dy, attrs, gpu) }),
});
