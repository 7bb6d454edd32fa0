/**
 * All that decoding needs of a softmax, so that little is read back. A row holds the ids of the `k`
 * likeliest words (best first, ties to the lower id), their probabilities, and then the probability
 * of each asked id (0 for an id outside the vocabulary). It has no gradient.
 */
import type * as tf from '@tensorflow/tfjs';
import { Op, type Tensors } from '../../op.ts';

type Inputs = Tensors<'logits' | 'asked'>;

export const LIKELY_WORDS = new Op<Inputs, { k: number }>('likelyWords', (given, { k }) => {
  const [[rows, words], [, count]] = [given.logits.shape, given.asked.shape];
  if (k > words) throw new Error(`likelyWords: there are not ${k} words among ${words}.`);
  return { logits: [rows, words], asked: { int32: [rows, count] }, output: [rows, 2 * k + count] };
});

export function likelyWords(logits: tf.Tensor, asked: tf.Tensor, k: number): tf.Tensor {
  return LIKELY_WORDS.run({ logits, asked }, { k });
}
