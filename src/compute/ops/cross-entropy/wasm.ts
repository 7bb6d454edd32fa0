/** `crossEntropy` on the CPU. */
import { implement } from '../../wasm/implement.ts';
import { CROSS_ENTROPY } from './op.ts';

implement(CROSS_ENTROPY, {
  forward({ inputs: { logits, targets } }, wasm) {
    const [rows, size] = logits.shape;
    const [slopes, losses, output] = [wasm.make(logits.shape), wasm.make([rows]), wasm.make([])];
    wasm.run('crossEntropy', rows, 100 + 5 * size, { logits, targets, size, losses, slopes });
    let total = 0;
    for (const loss of wasm.view(losses)) total += loss;
    wasm.view(output)[0] = total / rows;
    return { output, saved: [slopes] };
  },

  backward({ saved: [slopes], dy }, wasm) {
    const [rows, size] = slopes.shape;
    const dLogits = wasm.make(slopes.shape);
    wasm.run('crossEntropyBackward', rows * size, 1, {
      slopes,
      scale: wasm.view(dy)[0] / rows,
      dLogits,
    });
    return { logits: dLogits };
  },
});
