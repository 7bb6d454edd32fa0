/** `linear` in stock ops. */
import * as tf from '@tensorflow/tfjs';
import { widthOf } from '../../shapes.ts';
import type { Activation } from './op.ts';

const ACTIVATIONS: Record<Activation, (x: tf.Tensor) => tf.Tensor> = {
  tanh: tf.tanh,
  sigmoid: tf.sigmoid,
  elu: tf.elu,
  relu: tf.relu,
  gelu: (x) => tf.mul(tf.mul(x, 0.5), tf.add(1, tf.erf(tf.div(x, Math.SQRT2)))),
};

export function linear(
  x: tf.Tensor,
  weight: tf.Tensor,
  bias: tf.Tensor | null,
  activation?: Activation,
): tf.Tensor {
  const product = tf.matMul(tf.reshape(x, [-1, widthOf(x)]), weight, false, true); // [rows, out]
  const y = tf.reshape(tf.add(product, bias ?? 0), [...x.shape.slice(0, -1), weight.shape[0]]);
  return activation ? ACTIVATIONS[activation](y) : y;
}
