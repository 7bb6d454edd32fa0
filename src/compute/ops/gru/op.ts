/**
 * PyTorch's GRU over whole sequences. With `g = state weight' + bias`, and `g` and the inputs each
 * cut in three (r, z, n):
 *
 *     reset = sigmoid(input_r + g_r)    update = sigmoid(input_z + g_z)
 *     candidate = tanh(input_n + reset g_n)
 *     state = (1 - update) candidate + update state
 *
 * The output is the state at each position, and zeros past a row's length.
 */
import type * as tf from '@tensorflow/tfjs';
import { Op } from '../../op.ts';
import { expectShape } from '../../shapes.ts';

export interface GruInputs {
  /** Already projected, bias included: one matmul serves all steps. */
  inputs: tf.Tensor; // [batch, time, 3 * hidden]
  weight: tf.Tensor; // [3 * hidden, hidden]
  bias: tf.Tensor; // [3 * hidden]
  /** Null starts from zeros. */
  initial: tf.Tensor | null; // [batch, hidden]
  lengths: tf.Tensor; // int32 [batch], each from 0 to time
}

export interface GruAttrs {
  /** Runs each row from position `length - 1` down to 0. */
  reverse: boolean;
}

export const GRU = new Op<GruInputs, GruAttrs>('Gru', (given) => {
  const [batch, time] = given.inputs.shape;
  const [, hidden] = given.weight.shape;
  expectShape('gru: inputs', given.inputs, [batch, time, 3 * hidden]);
  expectShape('gru: weight', given.weight, [3 * hidden, hidden]);
  expectShape('gru: bias', given.bias, [3 * hidden]);
  expectShape('gru: initial', given.initial, [batch, hidden]);
  expectShape('gru: lengths', given.lengths, [batch], 'int32');
  return [batch, time, hidden];
});

export function gru({ reverse = false, ...inputs }: GruInputs & Partial<GruAttrs>): tf.Tensor {
  return GRU.run(inputs, { reverse });
}
