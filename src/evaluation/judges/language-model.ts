/** A GRU language model of a corpus, all styles together, for measuring fluency. */
import * as tf from '@tensorflow/tfjs';
import { sum } from '../../support/arrays.ts';
import { targetLogProb } from '../../compute/ops/index.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import type { Watch } from '../../support/progress.ts';
import { END, UNKNOWN, type Ids } from '../../text/vocabulary.ts';
import { embedSentences, trainNetwork, type Network } from './fitting.ts';
import { dense, gruLayer, tabulate } from '../../models/layers.ts';
import type { Resources } from '../../models/model.ts';
import { constant, normal, type Parameters } from '../../models/parameters.ts';

const EMBEDDING_SIZE = 48;
const HIDDEN_SIZE = 96;
const RECIPE = {
  name: 'the language model',
  version: 1,
  vocabularySize: 3000,
  learningRate: 1e-2,
  epochs: 4,
  mostSteps: 1500,
};

/** A sentence's negative log-probability, and how many predictions that covers. */
export interface Surprise {
  nats: number;
  tokens: number;
}

export type LanguageModel = (texts: readonly string[], watch: Watch) => Promise<Surprise[]>;

function build(parameters: Parameters, vocabularySize: number): Network {
  const table = parameters.weight('words', [vocabularySize, EMBEDDING_SIZE], normal(0.2));
  const bias = parameters.weight('words.bias', [vocabularySize], constant(0));
  const gru = gruLayer(parameters, 'gru', [EMBEDDING_SIZE, HIDDEN_SIZE]);
  const output = dense(parameters, 'output', [HIDDEN_SIZE, EMBEDDING_SIZE]);

  /** The log-probability of each word and of END; 0 after that. [batch, time] */
  const read = (sentences: Ids[]): tf.Tensor => {
    const { vectors, lengths, time } = embedSentences(table, sentences);
    const next = (row: number, t: number): number =>
      sentences[row][t] ?? (t < lengths[row] ? END : -1);
    const states = gru(vectors, tf.tensor1d(lengths, 'int32')); // [batch, time, hidden]
    return targetLogProb(
      output(states),
      table,
      bias,
      tabulate(sentences.length, time, next, 'int32'),
    );
  };
  return {
    read,
    loss(batch) {
      const predictions = sum(batch.map(({ ids }) => ids.length + 1));
      return tf.mul(tf.sum(read(batch.map(({ ids }) => ids))), -1 / predictions);
    },
  };
}

export async function trainLanguageModel(
  corpus: Corpus,
  resources: Resources,
  watch: Watch,
): Promise<LanguageModel> {
  const model = await trainNetwork({ ...RECIPE, build }, corpus, resources, watch);
  // The rare words share the unknown word's probability. Otherwise nonsense would read as fluent.
  const rareWordNats = Math.log(model.rareWords + 1);
  return async (texts, watching) =>
    (await model.read(texts, watching)).map(({ ids, reading }) => ({
      nats: rareWordNats * ids.filter((id) => id === UNKNOWN).length - sum(reading),
      tokens: ids.length + 1,
    }));
}
