/**
 * Dropout whose mask is a hash of the seed and each element's index: the same on every backend,
 * never uploaded and never stored. The gradient is the same op on `dy`.
 */
import type * as tf from '@tensorflow/tfjs';
import { Op, type Tensors } from '../../op.ts';

export interface DropoutAttrs {
  seed: number; // uint32
  /** An element is kept if `dropoutHash(seed, index) >= threshold`, unsigned. */
  threshold: number;
  /** What a kept element is multiplied by. */
  scale: number;
}

export function dropoutHash(seed: number, index: number): number {
  let x = Math.imul(index, 0x9e3779b9) + seed;
  x = Math.imul(x ^ (x >>> 16), 0x21f0aaad);
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
  return (x ^ (x >>> 15)) >>> 0;
}

export const DROPOUT = new Op<Tensors<'x'>, DropoutAttrs>('dropout', ({ x }) => ({
  x: x.shape,
  output: x.shape,
}));

/** At a rate of 0 this is `x` itself, not a copy. */
export function dropout(x: tf.Tensor, rate: number, seed: number): tf.Tensor {
  if (!(rate >= 0 && rate < 1)) throw new Error(`dropout: the rate ${rate} is not in [0, 1).`);
  if (rate === 0) return x;
  const threshold = Math.floor(rate * 2 ** 32);
  return DROPOUT.run({ x }, { seed: seed >>> 0, threshold, scale: 1 / (1 - rate) });
}
