/** Clip-and-Adam in WGSL. A dispatch takes as many tensors as the device can bind, a job for each. */
import type { TensorInfo } from '@tensorflow/tfjs';
import { chunked, groupBy, range } from '../../../support/arrays.ts';
import { sizeOf } from '../../shapes.ts';
import type { Gpu } from '../../webgpu/gpu.ts';
import { eachElement, eachRow, rowSum } from '../../webgpu/jobs.ts';
import { type Bindings, type Job, LANES, MOST_BINDINGS } from '../../webgpu/shader.ts';
import { type AdamSlot, implementAdam } from './op.ts';

/** How many elements one workgroup squares and sums. */
const STRETCH = 16 * LANES;

const SLOTS = range(MOST_BINDINGS);
const GRADIENTS = SLOTS.map((i) => `gradient${i}`);
const WEIGHTS = SLOTS.map((i) => `weight${i}`);

const SQUARES = GRADIENTS.map(
  (gradient) => /* wgsl */ `
    var sum = 0.0;
    for (var i = group * ${STRETCH}u + lane; i < min(count, (group + 1u) * ${STRETCH}u); i += LANES) {
      sum += ${gradient}[i] * ${gradient}[i];
    }
    sum = teamSum(sum, lane, LANES);
    if (lane == 0u) { sums[first + group] = sum; }`,
);

const [UPDATES, CLIPPED_UPDATES] = ['', '* shrink[0]'].map((clipping) =>
  SLOTS.map(
    (slot) => /* wgsl */ `
      let g = ${GRADIENTS[slot]}[i] ${clipping};
      let mean = beta1 * means[offset + i] + rest1 * g;
      let variance = beta2 * variances[offset + i] + rest2 * g * g;
      means[offset + i] = mean;
      variances[offset + i] = variance;
      let direction = mean / (sqrt(variance) * varianceScale + epsilon);
      ${WEIGHTS[slot]}[i] = decay * ${WEIGHTS[slot]}[i] - rate * stepSize * direction;`,
  ),
);

function named(names: string[], tensors: TensorInfo[], bindings: Bindings = {}): Bindings {
  tensors.forEach((tensor, i) => (bindings[names[i]] = tensor));
  return bindings;
}

const stretchesOf = (gradient: TensorInfo): number => Math.ceil(sizeOf(gradient) / STRETCH);

/** What every gradient is multiplied by, as a tensor of one element that never leaves the GPU. */
function shrinkFor(gradients: TensorInfo[], clip: number, gpu: Gpu): TensorInfo {
  const sums = gpu.tensor([gradients.reduce((all, gradient) => all + stretchesOf(gradient), 0)]);
  let filled = 0;
  const sumOfSquares = (gradient: TensorInfo, index: number): Job => {
    const [first, groups] = [filled, stretchesOf(gradient)];
    filled += groups;
    return { groups, sizes: { first, count: sizeOf(gradient) }, body: SQUARES[index] };
  };
  for (const some of chunked(gradients, gpu.mostBindings - 1)) {
    const read = named(GRADIENTS, some);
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
  const count = sizeOf(weight);
  const { groups, cost, body } = eachElement(count, (clipped ? CLIPPED_UPDATES : UPDATES)[index]);
  return { groups, cost, body, sizes: { count, offset }, numbers: { rate } };
}

implementAdam<Gpu>('webgpu', ({ slots, clip, ...given }, gpu) => {
  // In float32, 1 - 0.999 would be out by one part in 80,000.
  const numbers = { ...given, rest1: 1 - given.beta1, rest2: 1 - given.beta2 };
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
      read: named(GRADIENTS, gradientsOf(some), { shrink }),
      write: named(WEIGHTS, weights, { means, variances }),
      numbers,
      jobs: some.map((slot, index) => update(slot, index, shrink !== undefined)),
    });
  }
  gpu.free(shrink);
});
