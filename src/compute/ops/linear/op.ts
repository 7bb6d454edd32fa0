/** A dense layer with its bias and activation: `activation(x weight' + bias)`. */
import type * as tf from '@tensorflow/tfjs';
import { Op, type Tensors } from '../../op.ts';

/** `gelu` is the exact form, with erf. */
export type Activation = 'tanh' | 'sigmoid' | 'elu' | 'relu' | 'gelu';

type Inputs = Tensors<'x' | 'weight', 'bias'>;

export const LINEAR = new Op<Inputs, { activation?: Activation }>('linear', ({ x, weight }) => {
  const [[outputs, inputs], rows] = [weight.shape, x.shape.slice(0, -1)];
  return {
    x: [...rows, inputs],
    weight: [outputs, inputs],
    bias: [outputs],
    output: [...rows, outputs],
  };
});

export function linear(
  x: tf.Tensor,
  weight: tf.Tensor,
  bias: tf.Tensor | null,
  activation?: Activation,
): tf.Tensor {
  return LINEAR.run({ x, weight, bias }, { activation });
}
