/** Scales each vector along the last axis to length 1: `x / sqrt(sum(x x) + epsilon)`. */
import type * as tf from '@tensorflow/tfjs';
import { Op, type Tensors } from '../../op.ts';

/** Leaves a vector of zeros as it is. */
export const UNIT_LENGTH_EPSILON = 1e-12;

export const UNIT_LENGTH = new Op<Tensors<'x'>>('unitLength', ({ x }) => ({
  x: x.shape,
  output: x.shape,
}));

export function unitLength(x: tf.Tensor): tf.Tensor {
  return UNIT_LENGTH.run({ x }, null);
}
