/**
 * A frozen dense layer with a low-rank adapter (Hu et al. 2021): `residual + x weight' + x down' up'`.
 * The frozen weight has no gradient, which saves a third of a layer's work in training.
 */
import type * as tf from '@tensorflow/tfjs';
import { Op, type Tensors } from '../../op.ts';

export type AdaptedLayer = Tensors<'weight' | 'down' | 'up'>;
type Inputs = AdaptedLayer & Tensors<'x', 'residual'>;

export const ADAPTED_LINEAR = new Op<Inputs>('adaptedLinear', ({ x, weight, down }) => {
  const [[rows], [outputs, inputs], [rank]] = [x.shape, weight.shape, down.shape];
  return {
    x: [rows, inputs],
    weight: [outputs, inputs],
    down: [rank, inputs],
    up: [outputs, rank],
    residual: [rows, outputs],
    output: [rows, outputs],
  };
});

export function adaptedLinear(
  x: tf.Tensor,
  { weight, down, up }: AdaptedLayer,
  residual: tf.Tensor | null = null,
): tf.Tensor {
  return ADAPTED_LINEAR.run({ x, weight, down, up, residual }, null);
}
