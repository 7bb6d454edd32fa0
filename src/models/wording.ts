/** A loss that keeps in a style vector which common words its sentence chose, such as "thou" or "ye". */
import * as tf from '@tensorflow/tfjs';
import { crossEntropy } from '../compute/ops/index.ts';
import { COMMON_IDS, END, type Ids } from '../text/vocabulary.ts';
import { partnerOf } from './batch.ts';
import { dense } from './layers.ts';
import type { Parameters } from './parameters.ts';

/** The guesser of words must keep ahead of the encoder, and a larger input makes it learn faster. */
const GAIN = 2;

export type WordingLoss = (styles: tf.Tensor, pairs: Ids[], targets: number[]) => tf.Scalar;

/**
 * From each style vector, guess the common words that its target has and the target's partner lacks.
 * A generator would find out that they are worth noting, but too slowly for a short run.
 */
export function wordingLoss(parameters: Parameters, styleSize: number): WordingLoss {
  const guess = dense(parameters, 'encoder.wording', [styleSize, COMMON_IDS]);
  return (styles, sentences, targets) => {
    const rows = targets.length;
    const shares = new Float32Array(rows * COMMON_IDS);
    targets.forEach((target, row) => {
      const partner = sentences[partnerOf(target, rows)];
      const own = sentences[target].filter((id) => id < COMMON_IDS && !partner.includes(id));
      const wanted = own.length > 0 ? own : [END];
      for (const id of wanted) shares[row * COMMON_IDS + id] += 1 / wanted.length;
    });
    return crossEntropy(guess(tf.mul(styles, GAIN)), tf.tensor2d(shares, [rows, COMMON_IDS]));
  };
}
