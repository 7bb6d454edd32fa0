/** `linear` in WGSL: one dispatch forward, and one for all three gradients. */
import { rowsOf } from '../../shapes.ts';
import type { Gpu } from '../../webgpu/gpu.ts';
import { columnSums } from '../../webgpu/jobs.ts';
import { product } from '../../webgpu/product.ts';
import { remembering } from '../../webgpu/trie.ts';
import { type Activation, LINEAR } from './op.ts';

/** The function of `z`, and its slope in terms of `kept`: the output, or for GELU the slope itself. */
const ACTIVATIONS: Record<Activation, { value: string; slope: string }> = {
  tanh: { value: 'safeTanh(z)', slope: '1.0 - kept * kept' },
  sigmoid: { value: 'sigmoid(z)', slope: 'kept * (1.0 - kept)' },
  elu: { value: 'select(z, exp(min(z, 0.0)) - 1.0, z < 0.0)', slope: 'min(kept + 1.0, 1.0)' },
  relu: { value: 'select(z, 0.0, z < 0.0)', slope: 'f32(kept > 0.0)' },
  gelu: { value: 'z * normalBelow(z)', slope: 'kept' },
};

const GELU_SLOPE = 'normalBelow(z) + z * 0.39894228 * exp(-0.5 * z * z)';

const storeOf = remembering(
  (activation: Activation | undefined, biased: boolean, keepsSlopes: boolean) => /* wgsl */ `
    let z = value ${biased ? '+ bias[n]' : ''};
    y[m * N + n] = ${activation ? ACTIVATIONS[activation].value : 'z'};
    ${keepsSlopes ? `slopes[m * N + n] = ${GELU_SLOPE};` : ''}`,
);

const dzOf = remembering(
  (activation: Activation | undefined) => /* wgsl */ `
    fn dz(i: u32) -> f32 {
      ${activation ? 'let kept = allKept[i];' : ''}
      return dy[i] * (${activation ? ACTIVATIONS[activation].slope : '1.0'});
    }`,
);

LINEAR.implement<Gpu>('webgpu', {
  forward({ inputs, attrs: { activation }, shape, recording }, gpu) {
    const [N, K] = inputs.weight.shape;
    const y = gpu.tensor(shape);
    const slopes = recording && activation === 'gelu' && gpu.tensor(shape);
    const job = product({
      shape: { M: rowsOf(y), N, K },
      left: { at: 'x[m * K + k]', along: 'k' },
      right: { at: 'weight[n * K + k]', along: 'k' },
      store: storeOf(activation, inputs.bias !== null, Boolean(slopes)),
    });
    gpu.run({ name: 'linear', read: inputs, write: { y, slopes }, jobs: [job] });
    return { output: y, saved: slopes ? [slopes] : [] };
  },

  backward(call, gpu) {
    const { inputs, attrs, output, saved, dy } = call;
    const { x, weight } = inputs;
    const { activation } = attrs;
    const [outputs, size] = weight.shape;
    const rows = rowsOf(x);
    const gradients = gpu.gradientsFor(call);
    const { x: dx, weight: dWeight, bias: dBias } = gradients;
    gpu.run({
      name: 'linear backward',
      read: { x, weight, dy, allKept: activation && (saved[0] ?? output) },
      write: { dx, dWeight, dBias },
      declarations: dzOf(activation),
      jobs: [
        dWeight &&
          product({
            shape: { M: outputs, N: size, K: rows },
            left: { at: 'dz(k * M + m)', along: 'm' },
            right: { at: 'x[k * N + n]', along: 'n' },
            store: 'dWeight[m * N + n] = value;',
          }),
        dx &&
          product({
            shape: { M: rows, N: size, K: outputs },
            left: { at: 'dz(m * K + k)', along: 'k' },
            right: { at: 'weight[k * N + n]', along: 'n' },
            store: 'dx[m * N + n] = value;',
          }),
        dBias && columnSums(rows, outputs, 'dz(m * N + n)', 'dBias[n] = value;'),
      ],
    });
    return gradients;
  },
});
