/**
 * A frozen dense layer with a low-rank adapter (Hu et al. 2021): `residual + x weight' + x down' up'`.
 * The frozen weight has no gradient, which saves a third of a layer's work in training.
 */
import type * as tf from '@tensorflow/tfjs';
import { Op } from '../../op.ts';
import { expectShape } from '../../shapes.ts';

export interface AdaptedLayer {
  weight: tf.Tensor; // [out, in]
  down: tf.Tensor; // [rank, in]
  up: tf.Tensor; // [out, rank]
}

export interface AdaptedLinearInputs extends AdaptedLayer {
  x: tf.Tensor; // [rows, in]
  residual: tf.Tensor | null; // [rows, out]
}

export const ADAPTED_LINEAR = new Op<AdaptedLinearInputs>('AdaptedLinear', (given) => {
  const [[rows], [outputs, inputs], [rank]] = [given.x.shape, given.weight.shape, given.down.shape];
  expectShape('adaptedLinear: x', given.x, [rows, inputs]);
  expectShape('adaptedLinear: weight', given.weight, [outputs, inputs]);
  expectShape('adaptedLinear: down', given.down, [rank, inputs]);
  expectShape('adaptedLinear: up', given.up, [outputs, rank]);
  expectShape('adaptedLinear: residual', given.residual, [rows, outputs]);
  return [rows, outputs];
});

export function adaptedLinear(
  x: tf.Tensor,
  { weight, down, up }: AdaptedLayer,
  residual: tf.Tensor | null = null,
): tf.Tensor {
  return ADAPTED_LINEAR.run({ x, weight, down, up, residual }, null);
}
