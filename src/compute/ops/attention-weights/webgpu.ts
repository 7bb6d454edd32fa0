/** `attentionWeights` in WGSL: a product and a masked softmax in place, and the same in reverse. */
import { rowsOf, widthOf } from '../../shapes.ts';
import type { Gpu } from '../../webgpu/gpu.ts';
import { headProducts } from '../../webgpu/heads.ts';
import { EACH_COLUMN, eachRow, rowSoftmax, rowSum } from '../../webgpu/jobs.ts';
import { ATTENTION_WEIGHTS } from './op.ts';

const maskedSoftmax = (score: string): string => /* wgsl */ `
  let whole = span;
  span = min(span, u32(lengths[row / rowsPerSentence]));
  ${rowSoftmax(score)}
  for (var i = member; i < whole; i += team) {
    var share = 0.0;
    if (i < span) { share = exp(${score} - peak) / total; }
    y[start + i] = share;
  }`;

const SOFTMAX = maskedSoftmax('y[start + i]');
const BIASED_SOFTMAX = maskedSoftmax('(y[start + i] + bias(start + i))');

const SOFTMAX_BACKWARD = /* wgsl */ `
  ${rowSum('expected', 'y[start + i] * dy(start + i)')}
  ${EACH_COLUMN} { dScores[start + i] = y[start + i] * (dy(start + i) - expected); }`;

ATTENTION_WEIGHTS.implement<Gpu>('webgpu', {
  forward({ inputs: { queries, keys, lengths, bias }, attrs: { scale }, shape }, gpu) {
    const [, heads, time, source] = shape;
    const y = gpu.tensor(shape);
    gpu.run({
      name: 'attention scores',
      read: { queries, keys },
      write: { y },
      numbers: { scale },
      jobs: [headProducts(shape, widthOf(keys), 'scale').compare('y', 'queries', 'keys')],
    });
    gpu.run({
      name: 'attention softmax',
      read: { lengths },
      inline: { bias },
      write: { y },
      sizes: { rowsPerSentence: heads * time },
      jobs: [eachRow(rowsOf(y), source, bias ? BIASED_SOFTMAX : SOFTMAX)],
    });
    return { output: y };
  },

  backward(call, gpu) {
    const { inputs, attrs, output: y, dy } = call;
    const { queries, keys } = inputs;
    const gradients = gpu.gradientsFor(call);
    const { queries: dQueries, keys: dKeys } = gradients;
    const dScores = gradients.bias ?? gpu.tensor(y.shape);
    gpu.run({
      name: 'attention softmax backward',
      read: { y },
      inline: { dy },
      write: { dScores },
      jobs: [eachRow(rowsOf(y), widthOf(y), SOFTMAX_BACKWARD)],
    });
    const { gather, spread } = headProducts(y.shape, widthOf(keys), 'scale');
    gpu.run({
      name: 'attention scores backward',
      read: { queries, keys, dScores },
      write: { dQueries, dKeys },
      numbers: { scale: attrs.scale },
      jobs: [
        dQueries && gather('dQueries', 'dScores', 'keys'),
        dKeys && spread('dKeys', 'dScores', 'queries'),
      ],
    });
    if (!gradients.bias) gpu.free(dScores);
    return gradients;
  },
});
