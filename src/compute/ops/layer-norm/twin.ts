/** `layerNorm` in stock ops. */
import * as tf from '@tensorflow/tfjs';

export function layerNorm(
  x: tf.Tensor,
  gain: tf.Tensor,
  bias: tf.Tensor,
  epsilon: number,
  residual: tf.Tensor | null = null,
): tf.Tensor {
  const sum = tf.add(x, residual ?? 0);
  const centred = tf.sub(sum, tf.mean(sum, -1, true));
  const deviation = tf.sqrt(tf.add(tf.mean(tf.square(centred), -1, true), epsilon));
  return tf.add(tf.mul(tf.div(centred, deviation), gain), bias);
}
