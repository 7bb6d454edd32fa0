/** `adaptedLinear` on the CPU. The adapter's product is added into the layer's, in place. */
import type { TensorInfo } from '@tensorflow/tfjs';
import { registerKernel } from '../../op.ts';
import { alias, sizeOf } from '../../shapes.ts';
import type { WasmBackend } from '../../wasm/backend.ts';
import { addFixedProduct, roundFactor, type Fixed } from '../../wasm/fixed-point.ts';
import { implement } from '../../wasm/implement.ts';
import { matmul, matmulInto, matrix, transposed } from '../../wasm/matmul.ts';
import { isX86 } from '../../wasm/platform.ts';
import { TILE_COLUMNS } from '../../wasm/sizes.as.ts';
import { ADAPTED_LINEAR, ROUND_WEIGHT } from './op.ts';

/** `words` holds the weight and then its transpose, each in 16 bits. */
function halvesOf(wasm: WasmBackend, words: TensorInfo, scales: TensorInfo): [Fixed, Fixed] {
  const from = (word: number, row: number): Fixed => ({
    words: wasm.addressOf(words, word),
    scales: wasm.addressOf(scales, row),
  });
  return [from(0, 0), from(sizeOf(words) / 2, words.shape[0])];
}

registerKernel(
  ROUND_WEIGHT,
  'wasm',
  ({ weight, flipped }: Record<'weight' | 'flipped', TensorInfo>, wasm: WasmBackend) =>
    wasm.scope(
      () => {
        const { shape } = weight;
        // Arm takes three instructions for the integer product that x86 has one for.
        if (!isX86() || shape.some((side) => side % TILE_COLUMNS !== 0)) return [];
        const [words, scales] = [wasm.make(shape), wasm.make([shape[0] + shape[1]])];
        const [forward, backward] = halvesOf(wasm, words, scales);
        roundFactor(wasm, weight, forward);
        roundFactor(wasm, flipped, backward);
        return [words, scales];
      },
      (made) => made,
    ),
);

implement(ADAPTED_LINEAR, {
  forward({ inputs: { x, weight, words, scales, down, up, residual }, shape, recording }, wasm) {
    const low = matmul(wasm, matrix(x), transposed(down), [shape[0], down.shape[0]]);
    const y = wasm.make(shape);
    matmulInto(wasm, y, matrix(low), transposed(up), residual);
    if (recording && words && scales) addFixedProduct(wasm, y, x, halvesOf(wasm, words, scales)[0]);
    else matmulInto(wasm, y, matrix(x), transposed(weight), y);
    return { output: y, saved: recording ? [low] : [] };
  },

  backward({ inputs: { x, weight, words, scales, down, up }, saved: [low], dy, wanted }, wasm) {
    const dLow = matmul(wasm, matrix(dy), matrix(up), low.shape);
    const dx = wanted.has('x') ? matmul(wasm, matrix(dLow), matrix(down), x.shape) : undefined;
    if (dx && words && scales) addFixedProduct(wasm, dx, dy, halvesOf(wasm, words, scales)[1]);
    else if (dx) matmulInto(wasm, dx, matrix(dy), matrix(weight), dx);
    return {
      x: dx,
      residual: alias(dy),
      down: matmul(wasm, transposed(dLow), matrix(x), down.shape),
      up: matmul(wasm, transposed(dy), matrix(low), up.shape),
    };
  },
});
