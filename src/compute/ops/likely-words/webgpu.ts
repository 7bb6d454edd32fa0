/** `likelyWords` in WGSL. Each of the `k` rounds finds the best word that ranks after the last. */
import type { Gpu } from '../../webgpu/gpu.ts';
import { EACH_COLUMN, eachRow, rowSoftmax } from '../../webgpu/jobs.ts';
import { LIKELY_WORDS } from './op.ts';

const BODY = /* wgsl */ `
  ${rowSoftmax('logits[start + i]')}
  let out = row * (2u * k + count);
  var lastLogit = peak;
  var lastWord = -1.0;
  for (var rank = 0u; rank < k; rank++) {
    var best = LOWEST;
    var word = f32(width - 1u);
    ${EACH_COLUMN} {
      let logit = logits[start + i];
      if (logit > best && (logit < lastLogit || (logit == lastLogit && f32(i) > lastWord))) {
        best = logit;
        word = f32(i);
      }
    }
    lastLogit = teamMax(best, lane, team);
    lastWord = -teamMax(select(LOWEST, -word, best == lastLogit), lane, team);
    if (leads) {
      y[out + rank] = lastWord;
      y[out + k + rank] = exp(lastLogit - peak) / total;
    }
  }
  for (var i = member; i < count && span > 0u; i += team) {
    let word = u32(asked[row * count + i]);
    let probability = exp(logits[start + min(word, width - 1u)] - peak) / total;
    y[out + 2u * k + i] = select(0.0, probability, word < width);
  }`;

LIKELY_WORDS.implement<Gpu>('webgpu', {
  forward({ inputs, attrs: { k }, shape }, gpu) {
    const [rows, words] = inputs.logits.shape;
    const y = gpu.tensor(shape);
    gpu.run({
      name: 'likelyWords',
      read: inputs,
      write: { y },
      sizes: { k, count: inputs.asked.shape[1] },
      jobs: [eachRow(rows, words, BODY)],
    });
    return { output: y };
  },
});
