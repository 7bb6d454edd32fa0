/** `unitLength` in stock ops. */
import * as tf from '@tensorflow/tfjs';
import { UNIT_LENGTH_EPSILON } from './op.ts';

export function unitLength(x: tf.Tensor): tf.Tensor {
  return tf.div(x, tf.sqrt(tf.add(tf.sum(tf.square(x), -1, true), UNIT_LENGTH_EPSILON)));
}
