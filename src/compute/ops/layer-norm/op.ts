/** PyTorch's layer norm of `x + residual` along the last axis, or without a bias T5's RMS norm. */
import type * as tf from '@tensorflow/tfjs';
import { Op, type Tensors } from '../../op.ts';
import { widthOf } from '../../shapes.ts';

/** Without a bias, the mean is not taken off either. */
type Inputs = Tensors<'x' | 'gain', 'bias' | 'residual'>;

export const LAYER_NORM = new Op<Inputs, { epsilon: number }>('layerNorm', ({ x }) => {
  const size = widthOf(x);
  return { x: x.shape, gain: [size], bias: [size], residual: x.shape, output: x.shape };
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
