/**
 * `softmax(scale queries keys' + bias)` for each head. A key at or past its row's length gets a
 * weight of exactly 0, so a row of length 0 gives zeros.
 */
import type * as tf from '@tensorflow/tfjs';
import { Op } from '../../op.ts';
import { expectShape } from '../../shapes.ts';

export interface AttentionWeightsInputs {
  queries: tf.Tensor; // [batch, time, heads * size]
  keys: tf.Tensor; // [batch, source, heads * size]
  lengths: tf.Tensor; // int32 [batch], each from 0 to source
  bias: tf.Tensor | null; // [batch, heads, time, source]
}

export interface AttentionWeightsAttrs {
  heads: number;
  scale: number;
}

export const ATTENTION_WEIGHTS = new Op<AttentionWeightsInputs, AttentionWeightsAttrs>(
  'AttentionWeights',
  ({ queries, keys, lengths, bias }, { heads }) => {
    const [batch, time, width] = queries.shape;
    const shape = [batch, heads, time, keys.shape[1] ?? 0];
    const wholeHeads = heads * Math.floor(width / heads);
    expectShape('attentionWeights: queries', queries, [batch, time, wholeHeads]);
    expectShape('attentionWeights: keys', keys, [batch, shape[3], width]);
    expectShape('attentionWeights: lengths', lengths, [batch], 'int32');
    expectShape('attentionWeights: bias', bias, shape);
    return shape;
  },
);

export type AttentionWeightsArguments = Omit<AttentionWeightsInputs, 'bias'> &
  AttentionWeightsAttrs & { bias?: tf.Tensor | null };

export function attentionWeights(given: AttentionWeightsArguments): tf.Tensor {
  const { queries, keys, lengths, bias = null, heads, scale } = given;
  return ATTENTION_WEIGHTS.run({ queries, keys, lengths, bias }, { heads, scale });
}
