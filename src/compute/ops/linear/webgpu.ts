/** `linear` in WGSL: one dispatch forward, and one for all three gradients. */
import type { TensorInfo } from '@tensorflow/tfjs';
import { rowsOf, sizeOf } from '../../shapes.ts';
import type { Gpu } from '../../webgpu/gpu.ts';
import { columnSums } from '../../webgpu/jobs.ts';
import { product } from '../../webgpu/product.ts';
import { remembering } from '../../webgpu/trie.ts';
import { type Activation, LINEAR } from './op.ts';

/** The function of `z`, and its slope in terms of `kept`: the output, or for GELU the slope itself. */
const ACTIVATIONS: Record<Activation, { value: string; slope: string }> = {
  tanh: { value: 'safeTanh(z)', slope: 'one - kept * kept' },
  sigmoid: { value: 'sigmoid(z)', slope: 'kept * (one - kept)' },
  elu: { value: 'select(z, exp(min(z, 0.0)) - 1.0, z < 0.0)', slope: 'min(kept + one, one)' },
  relu: { value: 'select(z, 0.0, z < 0.0)', slope: 'sign(kept)' },
  gelu: { value: 'z * normalBelow(z)', slope: 'kept' },
};

const GELU_SLOPE = 'normalBelow(z) + z * 0.39894228 * exp(-0.5 * z * z)';

/** Such as a critic's layer. It must not depend on a sentence's length, since it changes the shader. */
const isSmall = (x: TensorInfo, weight: TensorInfo): boolean =>
  x.shape.length === 2 && sizeOf(weight) <= 2 ** 15;

const storeOf = remembering(
  (activation: Activation | undefined, biased: boolean, keepsSlopes: boolean) => /* wgsl */ `
    let z = value ${biased ? '+ bias[n]' : ''};
    y[m * N + n] = ${activation ? ACTIVATIONS[activation].value : 'z'};
    ${keepsSlopes ? `slopes[m * N + n] = ${GELU_SLOPE};` : ''}`,
);

const dzOf = remembering((activation: Activation | undefined) => {
  const define = (suffix: string, type: string): string => /* wgsl */ `
    fn dz${suffix}(i: u32) -> ${type} {
      const one = ${type}(1);
      ${activation ? `let kept = allKept${suffix}(i);` : ''}
      return dy${suffix}(i) * (${activation ? ACTIVATIONS[activation].slope : 'one'});
    }`;
  return define('', 'vec4f') + define('One', 'f32');
});

LINEAR.implement<Gpu>('webgpu', {
  forward({ inputs: { x, weight, bias }, attrs: { activation }, shape, recording }, gpu) {
    const [N, K] = weight.shape;
    const y = gpu.tensor(shape);
    const slopes = recording && activation === 'gelu' && gpu.tensor(shape);
    const job = product({
      shape: { M: rowsOf(y), N, K },
      left: { at: 'x(m * K + k)', along: 'k', four: true },
      right: { at: 'weight(n * K + k)', along: 'k', four: true },
      store: storeOf(activation, bias !== null, Boolean(slopes)),
    });
    gpu.run({
      name: 'linear',
      read: { bias },
      fours: { x, weight },
      small: isSmall(x, weight),
      write: { y, slopes },
      jobs: [job],
    });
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
      fours: {
        x: dWeight && x,
        weight: dx && weight,
        dy,
        allKept: activation && (saved[0] ?? output),
      },
      small: isSmall(x, weight),
      write: { dx, dWeight, dBias },
      declarations: dzOf(activation),
      jobs: [
        dWeight &&
          product({
            shape: { M: outputs, N: size, K: rows },
            left: { at: 'dz(k * M + m)', along: 'm', four: true },
            right: { at: 'x(k * N + n)', along: 'n', four: true },
            store: 'dWeight[m * N + n] = value;',
          }),
        dx &&
          product({
            shape: { M: rows, N: size, K: outputs },
            left: { at: 'dz(m * K + k)', along: 'k', four: true },
            right: { at: 'weight(k * N + n)', along: 'n', four: true },
            store: 'dx[m * N + n] = value;',
          }),
        dBias && columnSums(rows, outputs, 'dzOne(m * N + n)', 'dBias[n] = value;'),
      ],
    });
    return gradients;
  },
});
