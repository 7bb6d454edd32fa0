/**
 * All that is particular to one kind of pretrained model. Like a method, a family is free of TF.js
 * until its forward pass is asked for, so the page can size a run.
 *
 * An encoder is a row of stages: stage 0 is the embeddings, and stage n is the nth layer.
 */
import type * as tf from '@tensorflow/tfjs';
import { z } from 'zod';
import type { Activation } from '../../compute/ops/index.ts';
import type { Bundle } from './bundles.ts';
import type { TokeniserSpec } from './tokeniser-specs.ts';

export interface Family {
  label: string;
  /** Reads a config.json, and refuses by name whatever the forward pass does not compute. */
  config: z.ZodType<Omit<EncoderConfig, 'architecture'>>;
  /** For a model without a tokenizer.json. `options` is its tokenizer_config.json. */
  tokeniser: {
    file: string;
    spec(bytes: Uint8Array, options: Record<string, unknown>, config: EncoderConfig): TokeniserSpec;
  };
  /** The weights, under the names that `transformers` gives them. */
  weights: {
    /** What every name begins with in a model that was saved with a task's head. */
    root: string;
    wordTable: string;
    /** What the names of a stage begin with. */
    prefix(stage: number): string;
    embeddings(config: EncoderConfig): Shapes;
    layer(config: EncoderConfig): Shapes;
  };
  /** The floats that a layer holds until the backward pass ends, as measured on the wasm heap. */
  layerFloats(
    config: EncoderConfig,
    batch: { tokens: number; time: number; drops: boolean },
  ): number;
  /** The most at which a base-sized model trains within a tab's memory. */
  limits: { batchTokens: number; maxLength: number };
  loadForward(): Promise<ForwardPass>;
}

export interface EncoderConfig {
  /** Its family's `model_type`. */
  architecture: string;
  layers: number;
  width: number;
  heads: number;
  /** The width inside a feed-forward block. */
  innerWidth: number;
  vocabulary: number;
  /** Longer input is cut to this many tokens. */
  maxTokens: number;
  activation: 'gelu' | 'relu';
  epsilon: number;
  /** BERT alone: the rows of its table of segments. */
  segments?: number;
  /** XLNet alone: greater distances between tokens count as this one. */
  maxDistance?: number;
}

/** Fields that every config.json has, under some name. */
export const size = z.number().int().positive();
export const activation = z.enum(['gelu', 'relu']).default('gelu');
export const epsilon = z.number().positive().default(1e-12);

export type Shapes = Record<string, number[]>;

export const dense = (name: string, inputs: number, outputs: number): Shapes => ({
  [`${name}.weight`]: [outputs, inputs],
  [`${name}.bias`]: [outputs],
});

export const norm = (name: string, width: number): Shapes => ({
  [`${name}.weight`]: [width],
  [`${name}.bias`]: [width],
});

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

export type ForwardPass = (pass: Pass) => { embed: Stage; layer: Stage };
