/** What is a sentence's own in its style vector. */
import * as tf from '@tensorflow/tfjs';

/** Two styles this close, in squared distance, have no axis between them. */
const NO_AXIS = 1e-6;

/** The part of each row that no blend of the whole styles reaches, by Gram and Schmidt. */
export function offAxes(vectors: tf.Tensor, wholeStyles: tf.Tensor): tf.Tensor {
  const rowOf = (x: tf.Tensor, row: number): tf.Tensor => tf.slice(x, [row, 0], [1, -1]);
  let [rest, axes] = [vectors, wholeStyles].map((x) => tf.sub(x, rowOf(wholeStyles, 0)));
  for (let style = 1; style < wholeStyles.shape[0]; style++) {
    const axis = rowOf(axes, style);
    const scaled = tf.div(axis, tf.add(tf.sum(tf.square(axis)), NO_AXIS));
    const along = tf.matMul(axis, scaled, true); // [styleSize, styleSize]
    [rest, axes] = [rest, axes].map((x) => tf.sub(x, tf.matMul(x, along)));
  }
  return rest;
}
