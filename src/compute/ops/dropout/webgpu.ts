/** `dropout` in WGSL. */
import type { TensorInfo } from '@tensorflow/tfjs';
import { sizeOf } from '../../shapes.ts';
import type { Gpu } from '../../webgpu/gpu.ts';
import { eachElement } from '../../webgpu/jobs.ts';
import { DROPOUT, type DropoutAttrs } from './op.ts';

const MASK = /* wgsl */ `
  var hash = i * 0x9e3779b9u + seed;
  hash = (hash ^ (hash >> 16u)) * 0x21f0aaadu;
  hash = (hash ^ (hash >> 15u)) * 0x735a2d97u;
  y[i] = select(0.0, scale * x[i], (hash ^ (hash >> 15u)) >= threshold);`;

function masked(x: TensorInfo, { seed, threshold, scale }: DropoutAttrs, gpu: Gpu): TensorInfo {
  const y = gpu.tensor(x.shape);
  gpu.run({
    name: 'dropout',
    read: { x },
    write: { y },
    sizes: { seed, threshold },
    numbers: { scale },
    jobs: [eachElement(sizeOf(x), MASK)],
  });
  return y;
}

DROPOUT.implement<Gpu>('webgpu', {
  forward: ({ inputs, attrs }, gpu) => ({ output: masked(inputs.x, attrs, gpu) }),
  backward: ({ dy, attrs }, gpu) => ({ x: masked(dy, attrs, gpu) }),
});
