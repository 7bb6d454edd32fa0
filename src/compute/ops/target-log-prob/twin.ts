/** `targetLogProb` in stock ops. */
import * as tf from '@tensorflow/tfjs';
import { oneHot } from '../embedding/twin.ts';
import { linear } from '../linear/twin.ts';

export function targetLogProb(
  x: tf.Tensor,
  weight: tf.Tensor,
  bias: tf.Tensor,
  targets: tf.Tensor,
): tf.Tensor {
  const [words] = weight.shape;
  const logProbs = tf.logSoftmax(tf.reshape(linear(x, weight, bias), [-1, words]));
  return tf.reshape(tf.sum(tf.mul(logProbs, oneHot(targets, words)), 1), targets.shape);
}
