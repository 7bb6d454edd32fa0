/** `gatedGelu` in WGSL. */
import { sizeOf } from '../../shapes.ts';
import type { Gpu } from '../../webgpu/gpu.ts';
import { eachElement } from '../../webgpu/jobs.ts';
import { GATED_GELU, GELU_TERMS } from './op.ts';

const OPEN = /* wgsl */ `
  let g = gate[i];
  let open = sigmoid(g * (linear + cubic * g * g));`;

const SLOPE = 'open * (1.0 + g * (1.0 - open) * (linear + 3.0 * cubic * g * g))';

GATED_GELU.implement<Gpu>('webgpu', {
  forward({ inputs, shape }, gpu) {
    const y = gpu.tensor(shape);
    const jobs = [eachElement(sizeOf(y), `${OPEN} y[i] = g * open * x[i];`)];
    gpu.run({ name: 'gatedGelu', read: inputs, write: { y }, numbers: GELU_TERMS, jobs });
    return { output: y };
  },

  backward(call, gpu) {
    const gradients = gpu.gradientsFor(call);
    const { gate: dGate, x: dx } = gradients;
    const body = /* wgsl */ `${OPEN}
      ${dGate ? `dGate[i] = dy[i] * x[i] * ${SLOPE};` : ''}
      ${dx ? 'dx[i] = dy[i] * g * open;' : ''}`;
    gpu.run({
      name: 'gatedGelu backward',
      read: { ...call.inputs, dy: call.dy },
      write: { dGate, dx },
      numbers: GELU_TERMS,
      jobs: [eachElement(sizeOf(call.dy), body)],
    });
    return gradients;
  },
});
