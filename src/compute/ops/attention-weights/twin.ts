/** `attentionWeights` in stock ops. */
import * as tf from '@tensorflow/tfjs';
import type { AttentionWeightsArguments } from './op.ts';

/** [batch, time, heads * size] -> [batch, heads, time, size] */
export function splitHeads(x: tf.Tensor, heads: number): tf.Tensor {
  const [batch, time] = x.shape;
  return tf.transpose(tf.reshape(x, [batch, time, heads, -1]), [0, 2, 1, 3]);
}

export function attentionWeights(given: AttentionWeightsArguments): tf.Tensor {
  const { queries, keys, lengths, bias, heads, scale } = given;
  const [batch, source] = keys.shape;
  const products = tf.matMul(splitHeads(queries, heads), splitHeads(keys, heads), false, true);
  const scores = tf.add(tf.mul(products, scale), bias ?? 0); // [batch, heads, time, source]
  const positions = tf.range(0, source, 1, 'int32');
  const real = tf.cast(tf.less(positions, tf.reshape(lengths, [batch, 1, 1, 1])), 'float32');
  return tf.mul(real, tf.softmax(tf.add(scores, tf.mul(tf.sub(1, real), -1e9))));
}
