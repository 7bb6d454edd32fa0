/** `gelu(gate) x`, with GELU in its tanh form, as in T5 v1.1 (Shazeer 2020). */
import type * as tf from '@tensorflow/tfjs';
import { Op, type Tensors } from '../../op.ts';

/** That form is `g sigmoid(g (linear + cubic g²))`. */
export const GELU_TERMS = {
  linear: 2 * Math.sqrt(2 / Math.PI),
  cubic: 0.044715 * 2 * Math.sqrt(2 / Math.PI),
};

export const GATED_GELU = new Op<Tensors<'gate' | 'x'>>('gatedGelu', ({ x: { shape } }) => {
  return { gate: shape, x: shape, output: shape };
});

export function gatedGelu(gate: tf.Tensor, x: tf.Tensor): tf.Tensor {
  return GATED_GELU.run({ gate, x }, null);
}
