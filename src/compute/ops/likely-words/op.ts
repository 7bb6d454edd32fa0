/**
 * All that decoding needs of a softmax, so that little is read back. A row holds the ids of the `k`
 * likeliest words (best first, ties to the lower id), their probabilities, and then the probability
 * of each asked id (0 for an id outside the vocabulary). It has no gradient.
 */
import type * as tf from '@tensorflow/tfjs';
import { Op } from '../../op.ts';
import { expectShape } from '../../shapes.ts';

export interface LikelyWordsInputs {
  logits: tf.Tensor; // [rows, words]
  asked: tf.Tensor; // int32 [rows, count]
}

export interface LikelyWordsAttrs {
  k: number;
}

export const LIKELY_WORDS = new Op<LikelyWordsInputs, LikelyWordsAttrs>(
  'LikelyWords',
  ({ logits, asked }, { k }) => {
    const [rows, words] = logits.shape;
    const [, count] = asked.shape;
    expectShape('likelyWords: logits', logits, [rows, words]);
    expectShape('likelyWords: asked', asked, [rows, count], 'int32');
    if (k > words) throw new Error(`likelyWords: there are not ${k} words among ${words}.`);
    return [rows, 2 * k + count];
  },
);

export function likelyWords(logits: tf.Tensor, asked: tf.Tensor, k: number): tf.Tensor {
  return LIKELY_WORDS.run({ logits, asked }, { k });
}
