/** `likelyWords` in stock ops. */
import * as tf from '@tensorflow/tfjs';
import { oneHot } from '../embedding/twin.ts';

export function likelyWords(logits: tf.Tensor, asked: tf.Tensor, k: number): tf.Tensor {
  const [rows, words] = logits.shape;
  const probabilities = tf.reshape(tf.softmax(logits), [rows, 1, words]);
  const probabilitiesOf = (ids: tf.Tensor): tf.Tensor =>
    tf.sum(tf.mul(probabilities, tf.reshape(oneHot(ids, words), [...ids.shape, words])), 2);
  const best = tf.topk(logits, k).indices; // [rows, k]
  return tf.concat([tf.cast(best, 'float32'), probabilitiesOf(best), probabilitiesOf(asked)], 1);
}
