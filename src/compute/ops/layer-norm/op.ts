/** PyTorch's layer norm of `x + residual` along the last axis, or without a bias T5's RMS norm. */
import type * as tf from '@tensorflow/tfjs';
import { Op } from '../../op.ts';
import { expectShape, widthOf } from '../../shapes.ts';

export interface LayerNormInputs {
  x: tf.Tensor; // [..., size]
  gain: tf.Tensor; // [size]
  /** Without one, the mean is not taken off either. */
  bias: tf.Tensor | null; // [size]
  residual: tf.Tensor | null; // [..., size]
}

export interface LayerNormAttrs {
  epsilon: number;
}

export const LAYER_NORM = new Op<LayerNormInputs, LayerNormAttrs>('LayerNorm', (given) => {
  const { shape } = given.x;
  expectShape('layerNorm: x', given.x, shape);
  expectShape('layerNorm: gain', given.gain, [widthOf(given.x)]);
  expectShape('layerNorm: bias', given.bias, [widthOf(given.x)]);
  expectShape('layerNorm: residual', given.residual, shape);
  return shape;
});

export function layerNorm(
  x: tf.Tensor,
  gain: tf.Tensor,
  bias: tf.Tensor | null,
  epsilon: number,
  residual: tf.Tensor | null = null,
): tf.Tensor {
  return LAYER_NORM.run({ x, gain, bias, residual }, { epsilon });
}
