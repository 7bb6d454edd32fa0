/** What a GRU model brings to `recurrentModel`, which does the rest. */
import type * as tf from '@tensorflow/tfjs';
import type { Random } from '../../support/random.ts';
import type { Ids } from '../../text/vocabulary.ts';
import type { Parameters } from '../parameters.ts';
import type { Writer } from './beam-search.ts';
import type { Critic } from './critic.ts';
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

export interface Batch {
  sentences: Ids[];
  styles: number[];
  /** If so, each row of the first half has its partner at the same place in the second half. */
  paired: boolean;
}

export interface Spaces {
  style: tf.Tensor | null; // [batch, styleSize]
  content: tf.Tensor; // [batch, contentSize]
}

/** Named losses, each with its weight in the sum that the encoder and generator minimise. */
export type Objective = Record<string, [weight: number, loss: tf.Scalar]>;

export interface Network {
  /** The widths of its spaces. */
  sizes: { style: number | null; content: number };
  /** Whether its batches should be pairs, on a corpus that has them. */
  likesPairs?: boolean;
  /** The critics' steps for each of the encoder's. */
  criticSteps?: number;
  /** What it costs a candidate rewrite to miss the wanted style. */
  stylePull?: number;
  /** Reads the content vector. */
  discriminator?: Critic;
  /** Reads the style vector. */
  motivator?: Critic;
  /** [styles, size], from a model that has no style space to average over. */
  learnedStyles?: () => tf.Tensor;
  encode(sentences: Ids[]): Spaces;
  objective(batch: Batch): { spaces: Spaces; losses: Objective };
  /** Starts `beam` rewrites of each sentence, in the style of its row. */
  write(sentences: Ids[], styles: tf.Tensor, beam: number): Writer;
}
