/** Each head's weighted sum of its share of the values. With constant weights, this is pooling. */
import type * as tf from '@tensorflow/tfjs';
import { Op } from '../../op.ts';
import { expectShape } from '../../shapes.ts';

export interface AttendInputs {
  weights: tf.Tensor; // [batch, heads, time, source]
  values: tf.Tensor; // [batch, source, heads * size]
}

export const ATTEND = new Op<AttendInputs>('Attend', ({ weights, values }) => {
  const [batch, heads, time, source] = weights.shape;
  const [, , width] = values.shape;
  expectShape('attend: weights', weights, [batch, heads, time, source]);
  expectShape('attend: values', values, [batch, source, heads * Math.floor(width / heads)]);
  return [batch, time, width];
});

export function attend(weights: tf.Tensor, values: tf.Tensor): tf.Tensor {
  return ATTEND.run({ weights, values }, null);
}
