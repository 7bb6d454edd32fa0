/** The one embedding table that serves encoder, generator and output, and the ids that feed it. */
import * as tf from '@tensorflow/tfjs';
import { dropout, embedding, likelyWords, linear, targetLogProb } from '../../compute/ops/index.ts';
import type { Random } from '../../support/random.ts';
import { END, START, UNKNOWN, type Ids, type Vocabulary } from '../../text/vocabulary.ts';
import { ints, tabulate } from '../layers.ts';
import { constant, type Initialiser, type Parameters } from '../parameters.ts';
import type { GruSettings } from './settings.ts';

/** Sentences side by side. Each has one place more than it has words: for its END, or its START. */
export interface Embedded {
  vectors: tf.Tensor; // [batch, time, embedding]
  lengths: number[];
  lengthTensor: tf.Tensor;
}

export class Words {
  readonly vocabulary: Vocabulary;
  /** A flag an id: the words that the content path must not see. */
  readonly styleWords: Float32Array;
  readonly #table: tf.Tensor;
  readonly #outputBias: tf.Tensor;
  readonly #settings: GruSettings;
  readonly #random: Random;

  constructor(
    lexicon: { vocabulary: Vocabulary; styleWords: Float32Array; firstEmbedding: Initialiser },
    parameters: Parameters,
    settings: GruSettings,
    random: Random,
  ) {
    const { size } = (this.vocabulary = lexicon.vocabulary);
    this.styleWords = lexicon.styleWords;
    const shape = [size, settings.embeddingSize];
    this.#table = parameters.weight('words.embedding', shape, lexicon.firstEmbedding);
    this.#outputBias = parameters.weight('words.bias', [size], constant(0));
    this.#settings = settings;
    this.#random = random;
  }

  /** An encoder's input: each sentence, then END. */
  read(sentences: Ids[], training = false): Embedded {
    return this.#embed(sentences, (ids, place) => ids[place] ?? END, training);
  }

  /** A generator's input in training: START, then each sentence with some words made unknown. */
  prompt(sentences: Ids[]): Embedded {
    const dropped = (): boolean => this.#random.uniform() < this.#settings.wordDropout;
    return this.#embed(
      sentences,
      (ids, place) => (place === 0 ? START : dropped() ? UNKNOWN : (ids[place - 1] ?? END)),
      true,
    );
  }

  /** A generator's input in writing: the id of the newest word of each draft. [drafts, 1] */
  newest(drafts: Ids[]): tf.Tensor {
    const idOf = (row: number): number => this.vocabulary.known(drafts[row].at(-1) ?? START);
    return tabulate(drafts.length, 1, idOf, 'int32');
  }

  vectorsOf(ids: tf.Tensor): tf.Tensor {
    return embedding(this.#table, ids);
  }

  /** [batch, time, embedding] -> [batch, time]: the log-probability of each word, then of END. */
  logProb(outputs: tf.Tensor, sentences: Ids[]): tf.Tensor {
    const targetAt = (row: number, place: number): number =>
      place > sentences[row].length ? -1 : this.vocabulary.known(sentences[row][place] ?? END);
    const targets = tabulate(sentences.length, outputs.shape[1]!, targetAt, 'int32');
    return targetLogProb(outputs, this.#table, this.#outputBias, targets);
  }

  /** [drafts, embedding] -> the `count` likeliest ids, their probabilities, and those of `asked`. */
  likely(outputs: tf.Tensor, asked: tf.Tensor, count: number): tf.Tensor {
    return likelyWords(linear(outputs, this.#table, this.#outputBias), asked, count);
  }

  dropout(x: tf.Tensor, training: boolean): tf.Tensor {
    const rate = this.#settings.dropout;
    return training && rate > 0 ? dropout(x, rate, this.#random.uint32()) : x;
  }

  #embed(sentences: Ids[], idAt: (ids: Ids, place: number) => number, training: boolean): Embedded {
    const lengths = sentences.map((ids) => ids.length + 1);
    const time = bucket(Math.max(...lengths));
    const knownAt = (row: number, place: number): number =>
      this.vocabulary.known(idAt(sentences[row], place));
    const vectors = embedding(this.#table, tabulate(sentences.length, time, knownAt, 'int32'));
    return { vectors: this.dropout(vectors, training), lengths, lengthTensor: ints(lengths) };
  }
}

/** Few distinct lengths mean few distinct buffer sizes, which is what keeps GPU memory flat. */
function bucket(length: number): number {
  const grain = 2 ** Math.max(0, Math.floor(Math.log2(length)) - 3);
  return Math.ceil(length / grain) * grain;
}
