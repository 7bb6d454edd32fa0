/** A dense layer with its bias and activation: `activation(x weight' + bias)`. */
import type * as tf from '@tensorflow/tfjs';
import { Op } from '../../op.ts';
import { expectShape } from '../../shapes.ts';

/** `gelu` is the exact form, with erf. */
export type Activation = 'tanh' | 'sigmoid' | 'elu' | 'relu' | 'gelu';

export interface LinearInputs {
  x: tf.Tensor; // [..., in]
  weight: tf.Tensor; // [out, in]
  bias: tf.Tensor | null; // [out]
}

export interface LinearAttrs {
  activation: Activation | null;
}

export const LINEAR = new Op<LinearInputs, LinearAttrs>('Linear', ({ x, weight, bias }) => {
  const [outputs, inputs] = weight.shape;
  const leading = x.shape.slice(0, -1);
  expectShape('linear: x', x, [...leading, inputs]);
  expectShape('linear: weight', weight, [outputs, inputs]);
  expectShape('linear: bias', bias, [outputs]);
  return [...leading, outputs];
});

export function linear(
  x: tf.Tensor,
  weight: tf.Tensor,
  bias: tf.Tensor | null,
  activation?: Activation,
): tf.Tensor {
  return LINEAR.run({ x, weight, bias }, { activation: activation ?? null });
}
