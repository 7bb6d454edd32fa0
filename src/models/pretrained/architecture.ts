/** What bert.ts and xlnet.ts each provide, and what they are given. */
import type * as tf from '@tensorflow/tfjs';
import { layerNorm, linear, type Activation } from '../../compute/ops/index.ts';
import type { Bundle } from './bundles.ts';
import type { EncoderConfig } from './config.ts';

/** One stage's weights, by their names within it. */
export interface StageWeights {
  get(name: string): tf.Tensor;
  dense(name: string, x: tf.Tensor, activation?: Activation): tf.Tensor;
  /** The layer norm of `x + residual`. */
  norm(name: string, x: tf.Tensor, residual?: tf.Tensor): tf.Tensor;
}

export type Dropout = (x: tf.Tensor) => tf.Tensor;

/** One batch's way through the encoder. */
export interface Pass {
  config: EncoderConfig;
  bundles: readonly Bundle[];
  drop: Dropout;
}

/** [tokens, width] -> [tokens, width] */
export type Stage = (x: tf.Tensor, weights: StageWeights) => tf.Tensor;

export type Architecture = (pass: Pass) => { embed: Stage; layer: Stage };

export function stageWeights(get: StageWeights['get'], epsilon: number): StageWeights {
  return {
    get,
    dense: (name, x, activation) =>
      linear(x, get(`${name}.weight`), get(`${name}.bias`), activation),
    norm: (name, x, residual) =>
      layerNorm(x, get(`${name}.weight`), get(`${name}.bias`), epsilon, residual),
  };
}
