/** Scales each vector along the last axis to length 1: `x / sqrt(sum(x x) + epsilon)`. */
import type * as tf from '@tensorflow/tfjs';
import { Op } from '../../op.ts';
import { expectShape } from '../../shapes.ts';

/** Leaves a vector of zeros as it is. */
export const UNIT_LENGTH_EPSILON = 1e-12;

export interface UnitLengthInputs {
  x: tf.Tensor; // [..., size]
}

export const UNIT_LENGTH = new Op<UnitLengthInputs>('UnitLength', ({ x }) => {
  expectShape('unitLength: x', x, x.shape);
  return x.shape;
});

export function unitLength(x: tf.Tensor): tf.Tensor {
  return UNIT_LENGTH.run({ x }, null);
}
