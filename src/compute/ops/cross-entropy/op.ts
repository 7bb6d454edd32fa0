/**
 * The mean over rows of `-sum(targets logSoftmax(logits))`. The targets are constants. A row of them
 * need not sum to 1: its sum weighs the row.
 */
import type * as tf from '@tensorflow/tfjs';
import { Op, type Tensors } from '../../op.ts';

export const CROSS_ENTROPY = new Op<Tensors<'logits' | 'targets'>>('crossEntropy', ({ logits }) => {
  const [rows, classes] = logits.shape;
  return { logits: [rows, classes], targets: [rows, classes], output: [] };
});

export function crossEntropy(logits: tf.Tensor, targets: tf.Tensor): tf.Scalar {
  return CROSS_ENTROPY.run({ logits, targets }, null) as tf.Scalar;
}
