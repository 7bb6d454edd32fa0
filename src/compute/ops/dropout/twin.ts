/** `dropout` in stock ops. */
import * as tf from '@tensorflow/tfjs';
import { dropoutHash } from './op.ts';

export function dropout(x: tf.Tensor, rate: number, seed: number): tf.Tensor {
  const kept = Float32Array.from({ length: x.size }, (_, index) =>
    Number(dropoutHash(seed, index) >= Math.floor(rate * 2 ** 32)),
  );
  return tf.div(tf.mul(x, tf.tensor(kept, x.shape)), 1 - rate);
}
