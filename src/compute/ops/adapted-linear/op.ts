/**
 * A frozen dense layer with a low-rank adapter (Hu et al. 2021): `residual + x weight' + x down' up'`.
 * The frozen weight has no gradient, which saves a third of a layer's work in training.
 */
import type * as tf from '@tensorflow/tfjs';
import { Op } from '../../op.ts';

export interface AdaptedLayer {
  weight: tf.Tensor; // [out, in]
  down: tf.Tensor; // [rank, in]
  up: tf.Tensor; // [out, rank]
}

export interface AdaptedLinearInputs extends AdaptedLayer {
  x: tf.Tensor; // [rows, in]
  residual: tf.Tensor | null; // [rows, out]
}

export const ADAPTED_LINEAR = new Op<AdaptedLinearInputs>(
  'adaptedLinear',
  ({ x, weight, down }) => {
    const [[rows], [outputs, inputs], [rank]] = [x.shape, weight.shape, down.shape];
    return {
      x: [rows, inputs],
      weight: [outputs, inputs],
      down: [rank, inputs],
      up: [outputs, rank],
      residual: [rows, outputs],
      output: [rows, outputs],
    };
  },
);

export function adaptedLinear(
  x: tf.Tensor,
  { weight, down, up }: AdaptedLayer,
  residual: tf.Tensor | null = null,
): tf.Tensor {
  return ADAPTED_LINEAR.run({ x, weight, down, up, residual }, null);
}
