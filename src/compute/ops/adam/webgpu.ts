/** Clip-and-Adam in WGSL. A dispatch takes as many tensors as the device can bind, a job for each. */
import type { TensorInfo } from '@tensorflow/tfjs';
import { chunked, groupBy } from '../../../support/arrays.ts';
import { sizeOf } from '../../shapes.ts';
import type { Gpu } from '../../webgpu/gpu.ts';
import { eachElement, eachRow, rowSum } from '../../webgpu/jobs.ts';
import { type Bindings, type Job, LANES } from '../../webgpu/shader.ts';
import { type AdamSlot, implementAdam } from './op.ts';

/** How many elements one workgroup squares and sums. */
const STRETCH = 16 * LANES;

const numbered = (name: string, tensors: TensorInfo[]): Bindings =>
  Object.fromEntries(tensors.map((tensor, i) => [`${name}${i}`, tensor]));

const stretchesOf = (gradient: TensorInfo): number => Math.ceil(sizeOf(gradient) / STRETCH);

/** What every gradient is multiplied by, as a tensor of one element that never leaves the GPU. */
function shrinkFor(gradients: TensorInfo[], clip: number, gpu: Gpu): TensorInfo {
  const sums = gpu.tensor([gradients.reduce((all, gradient) => all + stretchesOf(gradient), 0)]);
  let filled = 0;
  const sumOfSquares = (gradient: TensorInfo, index: number): Job => {
    const [first, groups] = [filled, stretchesOf(gradient)];
    filled += groups;
    const body = /* wgsl */ `
      var sum = 0.0;
      for (var i = group * ${STRETCH}u + lane; i < min(count, (group + 1u) * ${STRETCH}u); i += LANES) {
        sum += gradient${index}[i] * gradient${index}[i];
      }
      sum = teamSum(sum, lane, LANES);
      if (lane == 0u) { sums[first + group] = sum; }`;
    return { groups, sizes: { first, count: sizeOf(gradient) }, body };
  };
  for (const some of chunked(gradients, gpu.mostBindings - 1)) {
    const read = numbered('gradient', some);
    gpu.run({ name: 'gradient squares', read, write: { sums }, jobs: some.map(sumOfSquares) });
  }

  const shrink = gpu.tensor([]);
  const finish = /* wgsl */ `
    ${rowSum('squares', 'sums[i]')}
    if (leads) { shrink[0] = min(1.0, clip / (sqrt(squares) + 1e-6)); }`;
  const jobs = [eachRow(1, filled, finish)];
  gpu.run({ name: 'gradient norm', read: { sums }, write: { shrink }, numbers: { clip }, jobs });
  gpu.free(sums);
  return shrink;
}

function update({ weight, offset, rate }: AdamSlot, index: number, clipped: boolean): Job {
  const job = eachElement(
    sizeOf(weight),
    /* wgsl */ `
      let g = gradient${index}[i] ${clipped ? '* shrink[0]' : ''};
      let mean = beta1 * means[offset + i] + rest1 * g;
      let variance = beta2 * variances[offset + i] + rest2 * g * g;
      means[offset + i] = mean;
      variances[offset + i] = variance;
      let direction = mean / (sqrt(variance) * varianceScale + epsilon);
      weight${index}[i] = decay * weight${index}[i] - rate * stepSize * direction;`,
  );
  return { ...job, sizes: { ...job.sizes, offset }, numbers: { rate } };
}

implementAdam<Gpu>('webgpu', ({ slots, clip, ...numbers }, gpu) => {
  const gradientsOf = (some: AdamSlot[]): TensorInfo[] => some.map(({ gradient }) => gradient);
  gpu.formulas.settleReadersOf(slots.map(({ weight }) => weight));
  const shrink = clip === null ? undefined : shrinkFor(gradientsOf(slots), clip, gpu);
  const atOnce = Math.floor((gpu.mostBindings - (shrink ? 3 : 2)) / 2);
  const banks = groupBy(slots, ({ means }) => means.dataId).values();
  for (const some of [...banks].flatMap((bank) => chunked(bank, atOnce))) {
    const [{ means, variances }] = some;
    const weights = some.map(({ weight }) => weight);
    gpu.run({
      name: 'adam',
      read: { shrink, ...numbered('gradient', gradientsOf(some)) },
      write: { means, variances, ...numbered('weight', weights) },
      // In float32, 1 - 0.999 would be out by one part in 80,000.
      numbers: { ...numbers, rest1: 1 - numbers.beta1, rest2: 1 - numbers.beta2 },
      jobs: some.map((slot, index) => update(slot, index, shrink !== undefined)),
    });
  }
  gpu.free(shrink);
});
