/** The one embedding table that serves encoder, generator and output, and the ids that feed it. */
import * as tf from '@tensorflow/tfjs';
import { dropout, embedding, likelyWords, linear, targetLogProb } from '../../compute/ops/index.ts';
import { range } from '../../support/arrays.ts';
import type { Random } from '../../support/random.ts';
import { END, START, UNKNOWN, type Ids, type Vocabulary } from '../../text/vocabulary.ts';
import { ints, tabulate } from '../layers.ts';
import { constant, type Initialiser, type Parameters } from '../parameters.ts';
import { sampleCandidates } from './sampled-softmax.ts';
import type { GruSettings } from './settings.ts';

/** Sentences side by side. Each has one place more than it has words: for its END, or its START. */
export interface Embedded {
  vectors: tf.Tensor; // [batch, time, embedding]
  /** If each distinct word is given once, `vectors` is [words, embedding] and this says where. */
  places?: tf.Tensor; // [batch, time]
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
    const kind = settings.frozenWords ? 'statistic' : 'weight';
    this.#table = parameters[kind]('words.embedding', shape, lexicon.firstEmbedding);
    this.#outputBias = parameters.weight('words.bias', [size], constant(0));
    this.#settings = settings;
    this.#random = random;
  }

  /** An encoder's input: each sentence, then END. `once` spares the work on padding and repeats. */
  read(sentences: Ids[], training = false, once = false): Embedded {
    return this.#embed(sentences, (ids, place) => ids[place] ?? END, training, once);
  }

  /** A generator's input in training: START, then each sentence with some words made unknown. */
  prompt(sentences: Ids[]): Embedded {
    const dropped = (): boolean => this.#random.uniform() < this.#settings.wordDropout;
    return this.#embed(
      sentences,
      (ids, place) => (place === 0 ? START : dropped() ? UNKNOWN : (ids[place - 1] ?? END)),
      true,
      this.#settings.mixedLengths,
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
    const { table, bias, rowOf } = this.#outputLayer(sentences);
    const rowAt = (row: number, place: number): number => rowOf(targetAt(row, place));
    const targets = tabulate(sentences.length, outputs.shape[1]!, rowAt, 'int32');
    return targetLogProb(outputs, table, bias, targets);
  }

  /** [drafts, embedding] -> the `count` likeliest ids, their probabilities, and those of `asked`. */
  likely(outputs: tf.Tensor, asked: tf.Tensor, count: number): tf.Tensor {
    return likelyWords(linear(outputs, this.#table, this.#outputBias), asked, count);
  }

  dropout(x: tf.Tensor, training: boolean): tf.Tensor {
    const rate = this.#settings.dropout;
    return training && rate > 0 ? dropout(x, rate, this.#random.uint32()) : x;
  }

  /** The words that the softmax weighs while it learns to write `sentences`. */
  #outputLayer(sentences: Ids[]): { table: tf.Tensor; bias: tf.Tensor; rowOf(id: number): number } {
    const { sampledWords } = this.#settings;
    if (!sampledWords) return { table: this.#table, bias: this.#outputBias, rowOf: (id) => id };
    const own = new Set([END, ...sentences.flat().map((id) => this.vocabulary.known(id))]);
    const count = bucket(own.size + sampledWords);
    const { ids, offsets } = sampleCandidates(own, this.vocabulary.size, count, this.#random);
    const chosen = ints(ids);
    const bias = tf.reshape(embedding(tf.reshape(this.#outputBias, [-1, 1]), chosen), [-1]);
    return {
      table: embedding(this.#table, chosen),
      bias: tf.add(bias, tf.tensor1d(offsets)),
      rowOf: placeIn(ids),
    };
  }

  #embed(
    sentences: Ids[],
    idAt: (ids: Ids, place: number) => number,
    training: boolean,
    once: boolean,
  ): Embedded {
    const lengths = sentences.map((ids) => ids.length + 1);
    const shape: [number, number] = [sentences.length, bucket(Math.max(...lengths))];
    const ids = sentences.flatMap((own) =>
      range(shape[1]).map((place) => this.vocabulary.known(idAt(own, place))),
    );
    const grid = (values: number[]): tf.Tensor => tf.tensor2d(values, shape, 'int32');
    const distinct = once ? [...new Set(ids)] : null;
    const rows = distinct
      ? ints(range(bucket(distinct.length)).map((row) => distinct[row] ?? -1))
      : grid(ids);
    return {
      vectors: this.dropout(embedding(this.#table, rows), training),
      places: distinct ? grid(ids.map(placeIn(distinct))) : undefined,
      lengths,
      lengthTensor: ints(lengths),
    };
  }
}

/** -1 for an id that is not among them. */
function placeIn(ids: number[]): (id: number) => number {
  const places = new Map(ids.map((id, place) => [id, place]));
  return (id) => places.get(id) ?? -1;
}

/** Few distinct lengths mean few distinct buffer sizes, which is what keeps GPU memory flat. */
function bucket(length: number): number {
  const grain = 2 ** Math.max(0, Math.floor(Math.log2(length)) - 3);
  return Math.ceil(length / grain) * grain;
}
