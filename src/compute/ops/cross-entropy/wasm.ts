/** `crossEntropy` on the CPU. */
import { implement } from '../../wasm/implement.ts';
import { meanOfAll } from '../../wasm/stock/reduce.ts';
import { CROSS_ENTROPY } from './op.ts';

implement(CROSS_ENTROPY, {
  forward({ inputs: { logits, targets } }, wasm) {
    const [rows, size] = logits.shape;
    const [slopes, losses] = [wasm.make(logits.shape), wasm.make([rows])];
    wasm.run('crossEntropy', rows, 100 + 5 * size, { logits, targets, size, losses, slopes });
    return { output: meanOfAll(wasm, losses), saved: [slopes] };
  },

  backward({ saved: [slopes], dy }, wasm) {
    const [rows, size] = slopes.shape;
    const dLogits = wasm.make(slopes.shape);
    wasm.run('crossEntropyBackward', rows * size, 1, { slopes, dy, rows, dLogits });
    return { logits: dLogits };
  },
});
