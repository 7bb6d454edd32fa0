/** A generator's GRU, driven by one vector z: as its first state, and beside the word at every step. */
import * as tf from '@tensorflow/tfjs';
import { linear } from '../../compute/ops/index.ts';
import type { Ids } from '../../text/vocabulary.ts';
import { gruLayer } from '../layers.ts';
import { uniform } from '../parameters.ts';
import type { Blueprint } from './network.ts';

export interface Recurrence {
  /** What z adds to the gates; worked out once a sentence, not once a word. [batch, 1, 3 * hidden] */
  drive(z: tf.Tensor): tf.Tensor;
  /** The state before each word of known sentences. [batch, time, hidden] */
  unroll(sentences: Ids[], initial: tf.Tensor, steady: tf.Tensor): tf.Tensor;
  /** The state before the next word of each draft. [drafts, hidden] */
  advance(drafts: Ids[], state: tf.Tensor, steady: tf.Tensor): tf.Tensor;
}

export function recurrence({ settings, parameters, words }: Blueprint, zSize: number): Recurrence {
  const { embeddingSize, hiddenSize } = settings;
  const gru = gruLayer(parameters, 'generator.gru', [embeddingSize, hiddenSize]);
  const first = uniform(1 / Math.sqrt(hiddenSize));
  const toGates = parameters.weight('generator.drive.weight', [3 * hiddenSize, zSize], first);
  return {
    drive: (z) => tf.reshape(linear(z, toGates, null), [-1, 1, 3 * hiddenSize]),
    unroll(sentences, initial, steady) {
      const { vectors, lengthTensor } = words.prompt(sentences);
      return gru(vectors, lengthTensor, { initial, steady });
    },
    advance(drafts, initial, steady) {
      const lengths = tf.tensor1d(new Int32Array(drafts.length).fill(1));
      return tf.reshape(gru(words.newest(drafts), lengths, { initial, steady }), [-1, hiddenSize]);
    },
  };
}
