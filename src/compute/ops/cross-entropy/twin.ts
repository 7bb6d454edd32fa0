/** `crossEntropy` in stock ops. */
import * as tf from '@tensorflow/tfjs';

export function crossEntropy(logits: tf.Tensor, targets: tf.Tensor): tf.Scalar {
  return tf.neg(tf.mean(tf.sum(tf.mul(targets, tf.logSoftmax(logits)), 1)));
}
