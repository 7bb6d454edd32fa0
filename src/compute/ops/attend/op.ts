/** Each head's weighted sum of its share of the values. With constant weights, this is pooling. */
import type * as tf from '@tensorflow/tfjs';
import { Op, type Tensors } from '../../op.ts';

export const ATTEND = new Op<Tensors<'weights' | 'values'>>('attend', ({ weights, values }) => {
  const [batch, heads, time, source] = weights.shape;
  const width = heads * Math.floor(values.shape[2]! / heads);
  return {
    weights: [batch, heads, time, source],
    values: [batch, source, width],
    output: [batch, time, width],
  };
});

export function attend(weights: tf.Tensor, values: tf.Tensor): tf.Tensor {
  return ATTEND.run({ weights, values }, null);
}
