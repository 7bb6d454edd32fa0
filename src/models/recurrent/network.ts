/** What a GRU network is built from, and what it brings to `recurrentModel`, which does the rest. */
import type * as tf from '@tensorflow/tfjs';
import type { Random } from '../../support/random.ts';
import type { Ids } from '../../text/vocabulary.ts';
import type { Batch } from '../batch.ts';
import type { Losses } from '../losses.ts';
import type { Parameters } from '../parameters.ts';
import type { Spaces, WordStates } from '../spaces.ts';
import type { Writer } from './beam-search.ts';
import type { GruSettings } from './settings.ts';
import type { Words } from './words.ts';

export interface Blueprint<Settings extends GruSettings = GruSettings> {
  settings: Settings;
  styleCount: number;
  words: Words;
  /** The encoder's and generator's. */
  parameters: Parameters;
  /** Apart from the rest, since they have an optimiser of their own. */
  criticParameters: Parameters;
  random: Random;
}

export interface Critic {
  /** A score a style; absent when its outputs are not a classifier's. */
  classify?(vectors: tf.Tensor): tf.Tensor;
  /** Low when the critic reads the style well. The critic minimises it. */
  error(vectors: tf.Tensor, styles: number[]): tf.Scalar;
  /** Low when the critic can read nothing. The encoder minimises it to hide the style. */
  leak(vectors: tf.Tensor, styles: number[]): tf.Scalar;
  /** Called after each of its steps, with the vectors that it learned from. */
  settle(vectors: tf.Tensor): void;
}

export interface Network {
  sizes: Spaces<number>;
  /** Whether its batches should be pairs, on a corpus that has them. */
  likesPairs?: boolean;
  /** The discriminator reads content and the motivator style, `steps` times to the encoder's once. */
  critics?: { discriminator: Critic; motivator?: Critic; steps: number };
  /** What it costs a candidate rewrite to miss the wanted style. */
  stylePull?: number;
  /** What it costs a draft to lose a negation, a name or a number. It must be able to copy. */
  keepPull?: number;
  /** Whether a beam's candidates are ranked by their agreement. */
  consensus?: boolean;
  /** [styles, size], from a model that has no style space to average over. */
  learnedStyles?: () => tf.Tensor;
  encode(sentences: Ids[]): Spaces;
  /** For a generator that attends: what it attends to. */
  attended?: (sentences: Ids[]) => WordStates;
  objective(batch: Batch): { spaces: Spaces; losses: Losses };
  /** Starts `beam` rewrites of each sentence, in the style of its row. */
  write(sentences: Ids[], styles: tf.Tensor, beam: number): Writer;
}
