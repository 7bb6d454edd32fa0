/**
 * An output layer with its log-softmax: each row's log-probability of its target word. The logits
 * never leave the op. A negative target marks padding, which gives 0 and costs nothing.
 */
import type * as tf from '@tensorflow/tfjs';
import { Op, type Tensors } from '../../op.ts';

type Inputs = Tensors<'x' | 'weight' | 'bias' | 'targets'>;

export const TARGET_LOG_PROB = new Op<Inputs>('targetLogProb', ({ x, weight }) => {
  const [[words, size], rows] = [weight.shape, x.shape.slice(0, -1)];
  return {
    x: [...rows, size],
    weight: [words, size],
    bias: [words],
    targets: { int32: rows }, // each below words
    output: rows,
  };
});

export function targetLogProb(
  x: tf.Tensor,
  weight: tf.Tensor,
  bias: tf.Tensor,
  targets: tf.Tensor,
): tf.Tensor {
  return TARGET_LOG_PROB.run({ x, weight, bias, targets }, null);
}
