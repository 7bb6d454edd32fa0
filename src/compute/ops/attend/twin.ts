/** `attend` in stock ops. */
import * as tf from '@tensorflow/tfjs';
import { splitHeads } from '../attention-weights/twin.ts';

export function attend(weights: tf.Tensor, values: tf.Tensor): tf.Tensor {
  const [batch, heads, time] = weights.shape;
  const mixed = tf.matMul(weights, splitHeads(values, heads)); // [batch, heads, time, size]
  return tf.reshape(tf.transpose(mixed, [0, 2, 1, 3]), [batch, time, -1]);
}
