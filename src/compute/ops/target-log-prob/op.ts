/**
 * An output layer with its log-softmax: each row's log-probability of its target word. The logits
 * never leave the op. A negative target marks padding, which gives 0 and costs nothing.
 */
import type * as tf from '@tensorflow/tfjs';
import { Op } from '../../op.ts';
import { expectShape } from '../../shapes.ts';

export interface TargetLogProbInputs {
  x: tf.Tensor; // [..., size]
  weight: tf.Tensor; // [words, size]
  bias: tf.Tensor; // [words]
  targets: tf.Tensor; // int32 [...], each below words
}

export const TARGET_LOG_PROB = new Op<TargetLogProbInputs>('TargetLogProb', (given) => {
  const [words, size] = given.weight.shape;
  const leading = given.x.shape.slice(0, -1);
  expectShape('targetLogProb: x', given.x, [...leading, size]);
  expectShape('targetLogProb: weight', given.weight, [words, size]);
  expectShape('targetLogProb: bias', given.bias, [words]);
  expectShape('targetLogProb: targets', given.targets, leading, 'int32');
  return leading;
});

export function targetLogProb(
  x: tf.Tensor,
  weight: tf.Tensor,
  bias: tf.Tensor,
  targets: tf.Tensor,
): tf.Tensor {
  return TARGET_LOG_PROB.run({ x, weight, bias, targets }, null);
}
