/**
 * The mean over rows of `-sum(targets logSoftmax(logits))`. The targets are constants. A row of them
 * need not sum to 1: its sum weighs the row.
 */
import type * as tf from '@tensorflow/tfjs';
import { Op } from '../../op.ts';
import { expectShape } from '../../shapes.ts';

export interface CrossEntropyInputs {
  logits: tf.Tensor; // [rows, classes]
  targets: tf.Tensor; // [rows, classes]
}

export const CROSS_ENTROPY = new Op<CrossEntropyInputs>('CrossEntropy', ({ logits, targets }) => {
  const [rows, classes] = logits.shape;
  expectShape('crossEntropy: logits', logits, [rows, classes]);
  expectShape('crossEntropy: targets', targets, [rows, classes]);
  return [];
});

export function crossEntropy(logits: tf.Tensor, targets: tf.Tensor): tf.Scalar {
  return CROSS_ENTROPY.run({ logits, targets }, null) as tf.Scalar;
}
