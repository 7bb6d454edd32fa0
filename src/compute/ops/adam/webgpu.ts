/** Clip-and-Adam in WGSL. A dispatch takes as many tensors as the device can bind, a job for each. */
import type { TensorInfo } from '@tensorflow/tfjs';
import { chunked, groupBy, range, sum } from '../../../support/arrays.ts';
import { sizeOf } from '../../shapes.ts';
import type { Gpu } from '../../webgpu/gpu.ts';
import { eachElement, eachRow, rowSum } from '../../webgpu/jobs.ts';
import { type Bindings, type Job, LANES, MOST_BINDINGS } from '../../webgpu/shader.ts';
import { remembering } from '../../webgpu/trie.ts';
import { type AdamSlot, implementAdam } from './op.ts';

/** How many elements one workgroup squares and sums. */
const STRETCH = 16 * LANES;
/** Up to this many weights, copying the gradients end to end costs less than the dispatches it saves. */
const MOST_TO_PACK = 2 ** 21;

const GRADIENTS = range(MOST_BINDINGS).map((i) => `gradient${i}`);
const WEIGHTS = range(MOST_BINDINGS).map((i) => `weight${i}`);

const squaresOf = remembering(
  (slot: number, packing: boolean) => /* wgsl */ `
    var sum = 0.0;
    for (var i = group * ${STRETCH}u + lane; i < min(count, (group + 1u) * ${STRETCH}u); i += LANES) {
      let g = ${GRADIENTS[slot]}[i];
      sum += g * g;
      ${packing ? 'notes[offset + i] = g;' : ''}
    }
    sum = teamSum(sum, lane, LANES);
    if (lane == 0u) { notes[first + group] = sum; }`,
);

const NORM = /* wgsl */ `
  ${rowSum('squares', 'notes[firstSum + i]')}
  if (leads) { notes[firstSum + width] = min(1.0, clip / (sqrt(squares) + 1e-6)); }`;

const updateOf = remembering(
  (slot: number, clipped: boolean, packed: boolean) => /* wgsl */ `
    let g = ${packed ? 'notes[offset + i]' : `${GRADIENTS[slot]}[i]`} ${clipped ? '* notes[last]' : ''};
    let mean = beta1 * means[offset + i] + rest1 * g;
    let variance = beta2 * variances[offset + i] + rest2 * g * g;
    means[offset + i] = mean;
    variances[offset + i] = variance;
    let direction = mean / (sqrt(variance) * varianceScale + epsilon);
    ${WEIGHTS[slot]}[i] = decay * ${WEIGHTS[slot]}[i] - rate * stepSize * direction;`,
);

function named(slots: AdamSlot[], part: 'gradient' | 'weight', others: Bindings = {}): Bindings {
  const names = part === 'gradient' ? GRADIENTS : WEIGHTS;
  slots.forEach((slot, i) => (others[names[i]] = slot[part]));
  return others;
}

const stretchesOf = ({ gradient }: AdamSlot): number => Math.ceil(sizeOf(gradient) / STRETCH);

/**
 * One tensor, to spare bindings: the gradients end to end if `packs`, then the sums of their squares,
 * and last what every gradient is to be multiplied by, which never leaves the GPU.
 */
function survey(slots: AdamSlot[], clip: number, packs: boolean, gpu: Gpu): TensorInfo {
  const firstSum = packs ? sizeOf(slots[0].means) : 0;
  const sums = sum(slots.map(stretchesOf));
  const notes = gpu.tensor([firstSum + sums + 1]);
  let filled = firstSum;
  const sumOfSquares = (slot: AdamSlot, index: number): Job => {
    const [first, groups] = [filled, stretchesOf(slot)];
    filled += groups;
    const sizes = { first, count: sizeOf(slot.gradient), offset: slot.offset };
    return { groups, sizes, body: squaresOf(index, packs) };
  };
  for (const some of chunked(slots, gpu.mostBindings - 1)) {
    const [read, jobs] = [named(some, 'gradient'), some.map(sumOfSquares)];
    gpu.run({ name: 'gradient squares', read, write: { notes }, jobs });
  }
  const jobs = [eachRow(1, sums, NORM)];
  gpu.run({
    name: 'gradient norm',
    write: { notes },
    sizes: { firstSum },
    numbers: { clip },
    jobs,
  });
  return notes;
}

implementAdam<Gpu>('webgpu', ({ slots, clip, ...given }, gpu) => {
  // In float32, 1 - 0.999 would be out by one part in 80,000.
  const numbers = { ...given, rest1: 1 - given.beta1, rest2: 1 - given.beta2 };
  gpu.formulas.settleReadersOf(slots.map(({ weight }) => weight));
  const banks = [...groupBy(slots, ({ means }) => means.dataId).values()];
  const packs = clip !== null && banks.length === 1 && sizeOf(slots[0].means) <= MOST_TO_PACK;
  const notes = clip === null ? undefined : survey(slots, clip, packs, gpu);

  const update = ({ weight, offset, rate }: AdamSlot, index: number): Job => {
    const count = sizeOf(weight);
    const { groups, cost, body } = eachElement(count, updateOf(index, clip !== null, packs));
    return { groups, cost, body, sizes: { count, offset }, numbers: { rate } };
  };
  const room = gpu.mostBindings - (notes ? 3 : 2);
  for (const some of banks.flatMap((bank) => chunked(bank, packs ? room : room >> 1))) {
    const [{ means, variances }] = some;
    gpu.run({
      name: 'adam',
      read: packs ? { notes } : named(some, 'gradient', { notes }),
      write: named(some, 'weight', { means, variances }),
      sizes: { last: notes ? sizeOf(notes) - 1 : 0 },
      numbers,
      jobs: some.map(update),
    });
  }
  gpu.free(notes);
});
