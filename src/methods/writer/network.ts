/**
 * ADNet on T5. The encoder's states are the content of each piece, and give the two vectors. The
 * decoder is steered by the wanted style and its difference from the source's own, so with no
 * difference it copies, and a larger one is a stronger change.
 */
import * as tf from '@tensorflow/tfjs';
import { embedding, layerNorm, linear } from '../../compute/ops/index.ts';
import { dense, ints, tabulate } from '../../models/layers.ts';
import { constant, uniform, type Parameters } from '../../models/parameters.ts';
import type { T5Config } from '../../models/pretrained/t5/config.ts';
import {
  ownersOf,
  placesOf,
  RULED_OUT,
  T5,
  type Prompt,
} from '../../models/pretrained/t5/network.ts';
import type { WeightReader } from '../../models/pretrained/weights.ts';
import { range } from '../../support/arrays.ts';
import type { Ids } from '../../text/vocabulary.ts';
import { offAxes } from './off-axes.ts';
import type { WriterSettings } from './settings.ts';

/** Keeps the steering small beside the states while Adam moves it as fast as the rest. */
const STEERING = 0.1;
/** Larger, since it must learn from the few rows that have a choice of words to settle. */
const LEANING = 0.6;

/** A sentence's pieces, and those that the content path sees: the same unless style words are hidden. */
export interface Source {
  whole: Ids;
  seen: Ids;
}

export interface Reading {
  style: tf.Tensor; // [batch, styleSize]
  content: tf.Tensor; // [batch, contentSize]
  /** What the decoder is given, for a wanted style a row. */
  steered(wanted: tf.Tensor): Prompt;
}

export interface Network {
  t5: T5;
  /** The vector that stands for each whole style, [styles, styleSize]. */
  styleVectors: tf.Variable;
  read(sources: Source[]): Reading;
}

export function writerNetwork(
  { adapterRank: rank, styleSize, contentSize, hiddenShare, favoursWords }: WriterSettings,
  { config, read }: { config: T5Config; read: WeightReader },
  styleCount: number,
  parameters: Parameters,
): Network {
  const { width } = config;
  const t5 = new T5(config, read, (name, outputs, inputs) => ({
    down: parameters.weight(`${name}.down`, [rank, inputs], uniform(1 / Math.sqrt(inputs))),
    up: parameters.weight(`${name}.up`, [outputs, rank], constant(0)),
  }));
  // Each number starts low, and waits for a piece to raise it.
  const styleHead = dense(parameters, 'head.style', [width, styleSize], undefined, {
    bias: constant(-1),
  });
  const contentHead = dense(parameters, 'head.content', [width, contentSize], 'tanh');
  const steering = parameters.weight('head.steering', [width, 2 * styleSize], constant(0));
  const leaning =
    favoursWords && parameters.weight('head.leaning', [width, styleSize], constant(0));
  const styleVectors = parameters.statistic('styles.vectors', [styleCount, styleSize], constant(0));

  const normed = (x: tf.Tensor): tf.Tensor =>
    layerNorm(x, tf.ones([width]), tf.zeros([width]), 1e-5);

  /** Each number is its largest over the pieces, so that one "thou" counts however long the sentence. */
  function styleOf(sentences: Ids[], states: tf.Tensor): tf.Tensor {
    const cues = styleHead(normed(states)); // [pieces, styleSize]
    const longest = Math.max(...sentences.map(({ length }) => length));
    const rows = placesOf(sentences).flatMap(([first, length]) =>
      range(longest).map((i) => (i < length ? first + i + 1 : 0)),
    );
    const padded = embedding(tf.concat([tf.fill([1, styleSize], RULED_OUT), cues]), ints(rows));
    return tf.tanh(tf.max(tf.reshape(padded, [-1, longest, styleSize]), 1));
  }

  return {
    t5,
    styleVectors,
    read(sources) {
      const [whole, seen] = [sources.map((own) => own.whole), sources.map((own) => own.seen)];
      const states = t5.encode(seen); // [pieces, width]
      const owners = ownersOf(seen);
      const shares = tabulate(seen.length, owners.length, (row, piece) =>
        owners[piece] === row ? 1 / seen[row].length : 0,
      );
      const hides = hiddenShare > 0;
      const style = styleOf(whole, hides ? t5.encode(whole) : states);
      return {
        style,
        content: contentHead(normed(tf.matMul(shares, states))),
        steered(wanted) {
          // With its style words hidden, a source has no style of its own to move away from.
          const change = hides ? wanted : tf.sub(wanted, style);
          const shift = linear(tf.mul(tf.concat([wanted, change], 1), STEERING), steering, null);
          return {
            states: tf.add(states, embedding(shift, ints(owners))),
            ...(leaning && {
              leanings: linear(tf.mul(offAxes(wanted, styleVectors), LEANING), leaning, null),
            }),
          };
        },
      };
    },
  };
}
