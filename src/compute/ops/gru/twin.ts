/** `gru` in stock ops. */
import * as tf from '@tensorflow/tfjs';
import { range } from '../../../support/arrays.ts';
import { linear } from '../linear/twin.ts';
import type { GruAttrs, GruInputs } from './op.ts';

const blend = (share: tf.Tensor, a: tf.Tensor, b: tf.Tensor): tf.Tensor =>
  tf.add(tf.mul(share, a), tf.mul(tf.sub(1, share), b));

export function gru(given: GruInputs & Partial<GruAttrs>): tf.Tensor {
  const { inputs, weight, bias, initial, lengths, reverse } = given;
  const [batch, time] = inputs.shape;
  const outputs: tf.Tensor[] = [];
  let state = initial ?? tf.zeros([batch, weight.shape[0] / 3]);
  for (const t of reverse ? range(time).toReversed() : range(time)) {
    const input = tf.reshape(tf.slice(inputs, [0, t], [batch, 1]), [batch, -1]);
    const [inputR, inputZ, inputN] = tf.split(input, 3, 1);
    const [stateR, stateZ, stateN] = tf.split(linear(state, weight, bias), 3, 1);
    const reset = tf.sigmoid(tf.add(inputR, stateR));
    const update = tf.sigmoid(tf.add(inputZ, stateZ));
    const candidate = tf.tanh(tf.add(inputN, tf.mul(reset, stateN)));
    const alive = tf.cast(tf.greater(tf.reshape(lengths, [-1, 1]), t), 'float32'); // [batch, 1]
    state = blend(alive, blend(update, state, candidate), state);
    outputs[t] = tf.mul(alive, state);
  }
  return tf.stack(outputs, 1);
}
