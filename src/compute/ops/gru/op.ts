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
import { Op, type Tensors } from '../../op.ts';

export type GruInputs = Tensors<'inputs' | 'weight' | 'bias' | 'lengths', 'initial'>;

export interface GruAttrs {
  /** Runs each row from position `length - 1` down to 0. */
  reverse: boolean;
}

export const GRU = new Op<GruInputs, GruAttrs>('gru', ({ inputs, weight }) => {
  const [[batch, time], [, hidden]] = [inputs.shape, weight.shape];
  return {
    inputs: [batch, time, 3 * hidden], // already projected, bias included: one matmul serves all steps
    weight: [3 * hidden, hidden],
    bias: [3 * hidden],
    initial: [batch, hidden], // null starts from zeros
    lengths: { int32: [batch] }, // each from 0 to time
    output: [batch, time, hidden],
  };
});

export function gru({ reverse = false, ...inputs }: GruInputs & Partial<GruAttrs>): tf.Tensor {
  return GRU.run(inputs, { reverse });
}
