/**
 * `softmax(scale queries keys' + bias)` for each head. A key at or past its row's length gets a
 * weight of exactly 0, so a row of length 0 gives zeros.
 */
import type * as tf from '@tensorflow/tfjs';
import { Op, type Tensors } from '../../op.ts';

type Inputs = Tensors<'queries' | 'keys' | 'lengths', 'bias'>;
type Attrs = { heads: number; scale: number };

export const ATTENTION_WEIGHTS = new Op<Inputs, Attrs>('attentionWeights', (given, { heads }) => {
  const [[batch, time, width], [, source]] = [given.queries.shape, given.keys.shape];
  return {
    queries: [batch, time, heads * Math.floor(width / heads)],
    keys: [batch, source, width],
    lengths: { int32: [batch] }, // each from 0 to source
    bias: [batch, heads, time, source],
    output: [batch, heads, time, source],
  };
});

export type AttentionWeightsArguments = Omit<Inputs, 'bias'> & Partial<Inputs> & Attrs;

export function attentionWeights(given: AttentionWeightsArguments): tf.Tensor {
  const { queries, keys, lengths, bias = null, heads, scale } = given;
  return ATTENTION_WEIGHTS.run({ queries, keys, lengths, bias }, { heads, scale });
}
