/**
 * A frozen dense layer with a low-rank adapter (Hu et al. 2021): `residual + x weight' + x down' up'`.
 * The frozen weight has no gradient, which saves a third of a layer's work in training.
 */
import * as tf from '@tensorflow/tfjs';
import { Op, runKernel, type Tensors } from '../../op.ts';

/** `words` and `scales` are a rounded copy of `weight`, in the backend's own format. */
export type Frozen = { weight: tf.Tensor; words?: tf.Tensor; scales?: tf.Tensor };
export type Adapter = Tensors<'down' | 'up'>;
export type AdaptedLayer = Frozen & Adapter;
type Inputs = Adapter & Tensors<'x' | 'weight', 'words' | 'scales' | 'residual'>;

export const ROUND_WEIGHT = 'roundWeight';

export const ADAPTED_LINEAR = new Op<Inputs>('adaptedLinear', ({ x, weight, down }) => {
  const [[rows], [outputs, inputs], [rank]] = [x.shape, weight.shape, down.shape];
  return {
    x: [rows, inputs],
    weight: [outputs, inputs],
    words: [outputs, inputs],
    scales: [outputs + inputs],
    down: [rank, inputs],
    up: [outputs, rank],
    residual: [rows, outputs],
    output: [rows, outputs],
  };
});

export function adaptedLinear(
  x: tf.Tensor,
  { weight, words, scales, down, up }: AdaptedLayer,
  residual: tf.Tensor | null = null,
): tf.Tensor {
  const rounded = { words: words ?? null, scales: scales ?? null };
  return ADAPTED_LINEAR.run({ x, weight, ...rounded, down, up, residual }, null);
}

/**
 * Adds a rounded copy, where the backend trains faster on one. Vectors and rewrites never use it, so
 * they agree between devices.
 */
export function frozen(weight: tf.Tensor): Frozen {
  if (!tf.getKernel(ROUND_WEIGHT, tf.getBackend())) return { weight };
  const [words, scales] = tf.tidy(() =>
    runKernel(ROUND_WEIGHT, { weight, flipped: tf.transpose(weight) }),
  );
  return { weight, words, scales };
}
