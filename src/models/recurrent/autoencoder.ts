/** The two halves that ADNet and its baselines share: a sentence to one vector, and back. */
import type * as tf from '@tensorflow/tfjs';
import { range } from '../../support/arrays.ts';
import { END, type Ids } from '../../text/vocabulary.ts';
import { dense, gruLayer, pool, tabulate } from '../layers.ts';
import { forEachDraft, offerCount, type Writer } from './beam-search.ts';
import type { Blueprint } from './network.ts';
import { recurrence } from './recurrence.ts';
import { lossPerWord } from './words.ts';

/** Gives the GRU's last state. [batch, hidden] */
export function gruEncoder({
  settings,
  parameters,
  words,
}: Blueprint): (sentences: Ids[], training?: boolean) => tf.Tensor {
  const gru = gruLayer(parameters, 'encoder.gru', [settings.embeddingSize, settings.hiddenSize]);
  return (sentences, training) => {
    const { vectors, lengths, lengthTensor } = words.read(sentences, training);
    return pool(gru(vectors, lengthTensor), lengths, 'last');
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

export function gruGenerator(blueprint: Blueprint, zSize: number): GruGenerator {
  const { settings, parameters, words } = blueprint;
  const gru = recurrence(blueprint, zSize);
  const output = dense(parameters, 'generator.output', [
    settings.hiddenSize,
    settings.embeddingSize,
  ]);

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
          const state = gru.advance(drafts, previous, steady);
          return { state, reading: words.likely(output(state), ends, count) };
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
