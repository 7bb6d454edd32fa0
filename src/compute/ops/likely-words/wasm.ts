/** `likelyWords` on the CPU. */
import { implement } from '../../wasm/implement.ts';
import { LIKELY_WORDS } from './op.ts';

implement(LIKELY_WORDS, {
  forward({ inputs: { logits, asked }, attrs: { k }, shape }, wasm) {
    const [rows, words] = logits.shape;
    const [y, spare] = [wasm.make(shape), wasm.make(logits.shape)];
    const [, count] = asked.shape;
    wasm.run('likelyWords', rows, 4 * words, { logits, words, asked, count, k, spare, y });
    return { output: y };
  },
});
