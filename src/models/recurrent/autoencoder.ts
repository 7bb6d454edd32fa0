/** The GRUs of ADNet's section 4.1, which its baselines share: a sentence to one vector, and back. */
import * as tf from '@tensorflow/tfjs';
import { linear } from '../../compute/ops/index.ts';
import { range } from '../../support/arrays.ts';
import { END, type Ids } from '../../text/vocabulary.ts';
import { dense, gruLayer, pool, tabulate } from '../layers.ts';
import { uniform } from '../parameters.ts';
import { forEachDraft, offerCount, type Writer } from './beam-search.ts';
import type { Blueprint } from './network.ts';
import type { AutoencoderSettings } from './settings.ts';

/** h = GRU(x), the last state. [batch, hidden] */
export function gruEncoder({
  settings,
  parameters,
  words,
}: Blueprint<AutoencoderSettings>): (sentences: Ids[], training?: boolean) => tf.Tensor {
  const {
    embeddingSize,
    hiddenSize,
    orthogonalStart,
    mixedLengths,
    readsBackwards: reverse,
  } = settings;
  const gru = gruLayer(parameters, 'encoder.gru', [embeddingSize, hiddenSize], orthogonalStart);
  return (sentences, training) => {
    const { vectors, places, lengths, lengthTensor } = words.read(
      sentences,
      training,
      mixedLengths,
    );
    const states = gru(vectors, lengthTensor, { places, reverse });
    return pool(states, lengths, reverse ? 'first' : 'last');
  };
}

/** What a generator starts from, and what it is given at every step. */
export interface Code {
  initial: tf.Tensor; // [batch, hidden]
  z: tf.Tensor; // [batch, zSize]
}

export interface GruGenerator {
  reconstructionLoss(code: Code, sentences: Ids[]): tf.Scalar;
  write(code: Code, beam: number): Writer;
}

/** G gives p(x_t | z, x_1 ... x_t-1) for each word in turn. */
export function gruGenerator(
  blueprint: Blueprint<AutoencoderSettings>,
  zSize: number,
): GruGenerator {
  const { settings, parameters, words } = blueprint;
  const gru = recurrence(blueprint, zSize, settings.orthogonalStart);
  const { hiddenSize, embeddingSize } = settings;
  const output = dense(parameters, 'generator.output', [hiddenSize, embeddingSize]);

  return {
    reconstructionLoss({ initial, z }, sentences) {
      const states = gru.unroll(sentences, initial, gru.drive(z)); // [batch, time, hidden]
      return lossPerWord(words.logProb(output(words.dropout(states, true)), sentences), sentences);
    },

    write({ initial, z }, beam) {
      const steady = gru.drive(forEachDraft(z, beam));
      const ends = tabulate(steady.shape[0], 1, () => END, 'int32');
      const count = offerCount(beam, words.vocabulary.size);
      return {
        held: [steady, ends],
        initial: forEachDraft(initial, beam),
        step(previous, drafts) {
          const state = gru.advance(words.newest(drafts), previous, steady);
          return [{ state, reading: words.likely(output(state), ends, count) }];
        },
        choices: (reading) =>
          new Map(range(count).map((i) => [reading[i], reading[count + i]])).set(
            END,
            reading[2 * count],
          ),
      };
    },
  };
}

/** L_rec: the mean negative log-probability a word, END included. Padding must hold zeros. */
export function lossPerWord(logProbs: tf.Tensor, sentences: Ids[]): tf.Scalar {
  const count = sentences.reduce((sum, ids) => sum + ids.length + 1, 0);
  return tf.mul(tf.sum(logProbs), -1 / count);
}

export interface Recurrence {
  /** What z adds to the gates; worked out once a sentence, not once a word. [batch, 1, 3 * hidden] */
  drive(z: tf.Tensor): tf.Tensor;
  /** The state before each word of known sentences. [batch, time, hidden] */
  unroll(sentences: Ids[], initial: tf.Tensor, steady: tf.Tensor): tf.Tensor;
  /** The state before the next word of each draft, from the id of its newest. [drafts, hidden] */
  advance(newest: tf.Tensor, state: tf.Tensor, steady: tf.Tensor): tf.Tensor;
}

/** A generator's GRU, which is given z beside the word at every step. */
export function recurrence(
  { settings, parameters, words }: Blueprint,
  zSize: number,
  rotates = false,
): Recurrence {
  const { embeddingSize, hiddenSize } = settings;
  const gru = gruLayer(parameters, 'generator.gru', [embeddingSize, hiddenSize], rotates);
  const first = uniform(1 / Math.sqrt(hiddenSize));
  const toGates = parameters.weight('generator.drive.weight', [3 * hiddenSize, zSize], first);
  return {
    drive: (z) => tf.reshape(linear(z, toGates, null), [-1, 1, 3 * hiddenSize]),
    unroll(sentences, initial, steady) {
      const { vectors, places, lengthTensor } = words.prompt(sentences);
      return gru(vectors, lengthTensor, { initial, steady, places });
    },
    advance(newest, initial, steady) {
      const lengths = tf.tensor1d(new Int32Array(newest.shape[0]).fill(1));
      return tf.reshape(gru(words.vectorsOf(newest), lengths, { initial, steady }), [
        -1,
        hiddenSize,
      ]);
    },
  };
}
