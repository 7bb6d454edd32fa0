/** `embedding` in stock ops. */
import * as tf from '@tensorflow/tfjs';
import { widthOf } from '../../shapes.ts';

/** [ids, classes], with a row of zeros for an id that is no class. */
export function oneHot(ids: tf.Tensor, classes: number): tf.Tensor {
  const matches = tf.equal(tf.reshape(ids, [-1, 1]), tf.range(0, classes, 1, 'int32'));
  return tf.cast(matches, 'float32');
}

export function embedding(table: tf.Tensor, ids: tf.Tensor): tf.Tensor {
  return tf.reshape(tf.matMul(oneHot(ids, table.shape[0]), table), [...ids.shape, widthOf(table)]);
}
