/**
 * `targetLogProb` in WGSL. The logits are made once and turned, in place, into the slopes that the
 * backward pass multiplies. Rows go in slabs, so that no vocabulary outgrows a binding.
 */
import { range } from '../../../support/arrays.ts';
import { rowsOf } from '../../shapes.ts';
import type { Gpu } from '../../webgpu/gpu.ts';
import { columnSums, EACH_COLUMN, eachRow, rowSoftmax } from '../../webgpu/jobs.ts';
import { product } from '../../webgpu/product.ts';
import { TARGET_LOG_PROB } from './op.ts';

/** 32 MiB of logits. */
export const SLAB_SIZE = 2 ** 23;

function slabsOf(rows: number, words: number): { firstRow: number; height: number }[] {
  const most = Math.max(1, Math.floor(SLAB_SIZE / words));
  return range(Math.max(1, Math.ceil(rows / most))).map((i) => ({
    firstRow: i * most,
    height: Math.min(most, rows - i * most),
  }));
}

/** Leaves `[word is the target] - softmax` in the slab, or zeros in a row of padding. */
const SOFTMAX = /* wgsl */ `
  let word = targets[firstRow + row];
  if (word < 0) {
    ${EACH_COLUMN} { slab[start + i] = 0.0; }
    if (leads) { y[firstRow + row] = 0.0; }
    span = 0u;
  }
  ${rowSoftmax('slab[start + i]')}
  ${EACH_COLUMN} {
    let logProb = slab[start + i] - peak - log(total);
    if (i == u32(word)) { y[firstRow + row] = logProb; }
    slab[start + i] = f32(i == u32(word)) - exp(logProb);
  }`;

TARGET_LOG_PROB.implement<Gpu>('webgpu', {
  forward({ inputs: { x, weight, bias, targets }, shape, recording }, gpu) {
    const [words, size] = weight.shape;
    const y = gpu.tensor(shape);
    const saved = slabsOf(rowsOf(x), words).flatMap(({ firstRow, height }) => {
      const slab = gpu.tensor([height, words]);
      const logits = product({
        shape: { M: height, N: words, K: size },
        left: { at: 'x((firstRow + m) * K + k)', along: 'k', four: true },
        right: { at: 'weight(n * K + k)', along: 'k', four: true },
        store: 'slab[m * N + n] = value + bias[n];',
      });
      const sizes = { firstRow };
      gpu.run({
        name: 'logits',
        read: { bias },
        fours: { x, weight },
        write: { slab },
        sizes,
        jobs: [logits],
      });
      const jobs = [eachRow(height, words, SOFTMAX)];
      gpu.run({ name: 'log-softmax', read: { targets }, write: { slab, y }, sizes, jobs });
      if (!recording) gpu.free(slab);
      return recording ? [slab] : [];
    });
    return { output: y, saved };
  },

  backward(call, gpu) {
    const { x, weight } = call.inputs;
    const [words, size] = weight.shape;
    const gradients = gpu.gradientsFor(call);
    const { x: dx, weight: dWeight, bias: dBias } = gradients;
    slabsOf(rowsOf(x), words).forEach(({ firstRow, height }, i) => {
      const put = i === 0 ? '=' : '+=';
      gpu.run({
        name: 'targetLogProb backward',
        read: { dy: call.dy },
        fours: { x, weight, slab: call.saved[i] },
        write: { dx, dWeight, dBias },
        sizes: { firstRow },
        jobs: [
          dx &&
            product({
              shape: { M: height, N: size, K: words },
              left: { at: 'slab(m * K + k)', along: 'k', four: true },
              right: { at: 'weight(k * N + n)', along: 'n', four: true },
              store: 'dx[(firstRow + m) * N + n] = value * dy[firstRow + m];',
            }),
          dWeight &&
            product({
              shape: { M: words, N: size, K: height },
              left: { at: 'slab(k * M + m)', along: 'm', four: true },
              right: { at: 'x((firstRow + k) * N + n) * dy[firstRow + k]', along: 'n', four: true },
              store: `dWeight[m * N + n] ${put} value;`,
            }),
          dBias &&
            columnSums(
              height,
              words,
              'slabOne(m * N + n) * dy[firstRow + m]',
              `dBias[n] ${put} value;`,
            ),
        ],
      });
    });
    return gradients;
  },
});
