/** `attend` in WGSL: one dispatch each way. */
import { widthOf } from '../../shapes.ts';
import type { Gpu } from '../../webgpu/gpu.ts';
import { headProducts } from '../../webgpu/heads.ts';
import { ATTEND } from './op.ts';

ATTEND.implement<Gpu>('webgpu', {
  forward({ inputs, shape }, gpu) {
    const y = gpu.tensor(shape);
    const { gather } = headProducts(inputs.weights.shape, widthOf(y));
    const jobs = [gather('y', 'weights', 'values')];
    gpu.run({ name: 'attend', read: inputs, write: { y }, jobs });
    return { output: y };
  },

  backward(call, gpu) {
    const { inputs, dy } = call;
    const gradients = gpu.gradientsFor(call);
    const { weights: dWeights, values: dValues } = gradients;
    const { compare, spread } = headProducts(inputs.weights.shape, widthOf(dy));
    gpu.run({
      name: 'attend backward',
      read: { ...inputs, dy },
      write: { dWeights, dValues },
      jobs: [
        dWeights && compare('dWeights', 'dy', 'values'),
        dValues && spread('dValues', 'weights', 'dy'),
      ],
    });
    return gradients;
  },
});
