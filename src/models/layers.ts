/** Layers as functions that close over their weights. Shapes and first values are PyTorch's. */
import * as tf from '@tensorflow/tfjs';
import { attend, embedding, gru, linear, type Activation } from '../compute/ops/index.ts';
import type { Vectors } from '../support/vectors.ts';
import { orthogonal, uniform, type Initialiser, type Parameters } from './parameters.ts';

/** A sigmoid of this is 0.98. */
const GATE_BIAS = 4;

export type Layer = (x: tf.Tensor) => tf.Tensor;

export const ints = (values: readonly number[]): tf.Tensor => tf.tensor1d([...values], 'int32');
export const tensorOf = ({ rows, size, data }: Vectors): tf.Tensor =>
  tf.tensor2d(data, [rows, size]);

export function dense(
  parameters: Parameters,
  name: string,
  [inputs, outputs]: [number, number],
  activation?: Activation,
  first: { weight?: Initialiser; bias?: Initialiser } = {},
): Layer {
  const usual = uniform(1 / Math.sqrt(inputs));
  const weight = parameters.weight(`${name}.weight`, [outputs, inputs], first.weight ?? usual);
  const bias = parameters.weight(`${name}.bias`, [outputs], first.bias ?? usual);
  return (x) => linear(x, weight, bias, activation);
}

/** Dense layers of the given widths, with ELU between them and nothing after the last. */
export function denseStack(parameters: Parameters, name: string, widths: number[]): Layer {
  const layers = widths.slice(1).map((width, i) => {
    const activation = i < widths.length - 2 ? 'elu' : undefined;
    return dense(parameters, `${name}.${i}`, [widths[i], width], activation);
  });
  return (x) => layers.reduce((value, layer) => layer(value), x);
}

export interface GruOptions {
  /** [batch, hidden] */
  initial?: tf.Tensor;
  /** [batch, 1, 3 * hidden]: added to the gates' inputs at every step. */
  steady?: tf.Tensor;
  reverse?: boolean;
  /** [batch, time]: which row of an x of [rows, inputs] is read. Each row is then projected once. */
  places?: tf.Tensor;
}

/** [batch, time, inputs] -> [batch, time, hidden], with zeros past each row's length. */
export type GruLayer = (x: tf.Tensor, lengths: tf.Tensor, options?: GruOptions) => tf.Tensor;

export function gruLayer(
  parameters: Parameters,
  name: string,
  [inputs, hidden]: [number, number],
  rotates = false,
): GruLayer {
  const first = uniform(1 / Math.sqrt(hidden));
  const start = rotates ? asRotation(hidden, first) : { weight: first, bias: first };
  const gates = 3 * hidden;
  const inputWeight = parameters.weight(`${name}.input.weight`, [gates, inputs], first);
  const inputBias = parameters.weight(`${name}.input.bias`, [gates], first);
  const weight = parameters.weight(`${name}.state.weight`, [gates, hidden], start.weight);
  const bias = parameters.weight(`${name}.state.bias`, [gates], start.bias);
  return (x, lengths, { initial = null, steady, reverse, places } = {}) => {
    const rows = linear(x, inputWeight, inputBias);
    const projected = places ? embedding(rows, places) : rows; // [batch, time, 3 * hidden]
    const inputs = steady ? tf.add(projected, steady) : projected;
    return gru({ inputs, weight, bias, initial, lengths, reverse });
  };
}

/**
 * The reset gate open, the update gate shut and the candidate's matrix orthogonal. Each word then turns
 * the state and adds to it, so the order of the words is in the state before any training.
 */
function asRotation(hidden: number, usual: Initialiser): Record<'weight' | 'bias', Initialiser> {
  const rotation = orthogonal(hidden);
  const gateBiases = [GATE_BIAS, -GATE_BIAS, 0];
  return {
    weight: (random, i) => (i < 2 * hidden ** 2 ? usual : rotation)(random, i),
    bias: (random, i) => gateBiases[Math.floor(i / hidden)] + usual(random, i),
  };
}

const POOLING = {
  mean: (position: number, length: number): number => (position < length ? 1 / length : 0),
  first: (position: number): number => Number(position === 0),
  last: (position: number, length: number): number => Number(position === length - 1),
};

/** [batch, time, size] -> [batch, size], over each row's own length. */
export function pool(
  states: tf.Tensor,
  lengths: readonly number[],
  how: keyof typeof POOLING,
): tf.Tensor {
  const [batch, time, size] = states.shape;
  const weights = new Float32Array(batch * time);
  for (let i = 0; i < weights.length; i++) {
    weights[i] = POOLING[how](i % time, lengths[Math.floor(i / time)]);
  }
  const pooled = attend(tf.tensor4d(weights, [batch, 1, 1, time]), states);
  return tf.reshape(pooled, [batch, size]);
}

/** A constant [rows, columns] tensor from a formula. */
export function tabulate(
  rows: number,
  columns: number,
  valueAt: (row: number, column: number) => number,
  dtype: 'float32' | 'int32' = 'float32',
): tf.Tensor {
  const values =
    dtype === 'int32' ? new Int32Array(rows * columns) : new Float32Array(rows * columns);
  for (let row = 0, i = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) values[i++] = valueAt(row, column);
  }
  return tf.tensor2d(values, [rows, columns], dtype);
}
