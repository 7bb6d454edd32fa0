/** `attend` in WGSL: one dispatch each way, or formulas where it only pools. */
import type { TensorInfo } from '@tensorflow/tfjs';
import { widthOf } from '../../shapes.ts';
import type { Gpu } from '../../webgpu/gpu.ts';
import { headProducts } from '../../webgpu/heads.ts';
import type { Script } from '../../webgpu/script.ts';
import { ATTEND } from './op.ts';

const onlyPools = ({ shape: [, heads, time] }: TensorInfo): boolean => heads === 1 && time === 1;

function pooled(weights: TensorInfo, values: TensorInfo, gpu: Gpu): TensorInfo {
  const [batch, source, width] = values.shape;
  const operands = [weights, values].map((x) => gpu.formulas.operand(x));
  const at = (index: string, script: Script): string => {
    const size = script.size(width);
    return script.sum(script.upTo(source), (position) => {
      const spot = script.let(`${index} / ${size} * ${script.size(source)} + ${position}`);
      const value = script.element(
        operands[1],
        script.let(`${spot} * ${size} + ${index} % ${size}`),
      );
      return `${script.element(operands[0], spot)} * ${value}`;
    });
  };
  return gpu.formulas.defer([batch, 1, width], { operands, loops: true, at })!;
}

function spreadOut(weights: TensorInfo, dy: TensorInfo, gpu: Gpu): TensorInfo {
  const [[batch, , , source], width] = [weights.shape, widthOf(dy)];
  const operands = [weights, dy].map((x) => gpu.formulas.operand(x));
  const at = (index: string, script: Script): string => {
    const size = script.size(width);
    const spot = script.let(`${index} / ${size}`);
    const place = script.let(`${spot} / ${script.size(source)} * ${size} + ${index} % ${size}`);
    return `${script.element(operands[0], spot)} * ${script.element(operands[1], place)}`;
  };
  return gpu.formulas.defer([batch, source, width], { operands, rereads: true, at })!;
}

ATTEND.implement<Gpu>('webgpu', {
  forward({ inputs, shape }, gpu) {
    if (onlyPools(inputs.weights)) return { output: pooled(inputs.weights, inputs.values, gpu) };
    const y = gpu.tensor(shape);
    const { gather } = headProducts(inputs.weights.shape, widthOf(y));
    const jobs = [gather('y', 'weights', 'values')];
    gpu.run({ name: 'attend', read: inputs, write: { y }, jobs });
    return { output: y };
  },

  backward(call, gpu) {
    const { inputs, dy, wanted } = call;
    if (onlyPools(inputs.weights) && !wanted.has('weights')) {
      return { values: spreadOut(inputs.weights, dy, gpu) };
    }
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
