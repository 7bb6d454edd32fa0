/** Calls of every op on odd shapes: below, at and past the kernels' tile and vector sizes. */
import type { Random } from '../../support/random.ts';
import type * as fused from '../ops/index.ts';
import * as tf from '@tensorflow/tfjs';

export type Ops = typeof fused;

export interface Values {
  shape: number[];
  data: ArrayLike<number>;
  dtype?: 'int32';
}

export interface Case {
  name: string;
  /** The inputs that have gradients. */
  inputs: Record<string, Values>;
  constants?: Record<string, Values>;
  /** It is part of the self-test. */
  quick?: boolean;
  call(ops: Ops, tensors: Record<string, tf.Tensor>): tf.Tensor;
}

const quick = (test: Case): Case => ({ ...test, quick: true });

export function makeCases(random: Random): Case[] {
  const filled = (shape: number[], draw: (index: number) => number): Values => ({
    shape,
    data: Array.from({ length: shape.reduce((a, b) => a * b, 1) }, (_, index) => draw(index)),
  });
  const normal = (shape: number[], scale = 1): Values =>
    filled(shape, () => scale * random.normal());
  const whole = (shape: number[], draw: (index: number) => number): Values => ({
    ...filled(shape, draw),
    dtype: 'int32',
  });
  /** About one in five is -1. */
  const ids = (shape: number[], bound: number): Values =>
    whole(shape, (i) => (i % 5 === 3 ? -1 : random.below(bound)));
  /** The first row is full and the third is empty. */
  const lengths = (batch: number, most: number): Values =>
    whole([batch], (row) => (row === 0 ? most : row === 2 ? 0 : 1 + random.below(most)));

  const linear = (
    shape: number[],
    outputs: number,
    activation?: fused.Activation,
    { biased = true, scale = 1 } = {},
  ): Case => {
    const size = shape.at(-1)!;
    return {
      name: `linear [${shape}] to ${outputs}, ${activation ?? 'plain'}${biased ? '' : ', no bias'}`,
      inputs: {
        x: normal(shape),
        weight: normal([outputs, size], size ** -0.5),
        ...(biased && { bias: normal([outputs], scale) }),
      },
      call: (ops, { x, weight, bias = null }) => ops.linear(x, weight, bias, activation),
    };
  };

  /** A small layer reads arithmetic that has not been done yet, on its way forward and back. */
  const amidArithmetic = (test: Case): Case => ({
    ...test,
    name: `${test.name}, amid arithmetic`,
    call: (ops, { x, ...others }) =>
      tf.square(test.call(ops, { ...others, x: tf.mul(tf.sub(x, tf.mean(x, 0)), 0.7) })),
  });

  const embedding = (words: number, size: number, shape: number[]): Case => ({
    name: `embedding [${shape}] of [${words},${size}]`,
    inputs: { table: normal([words, size]) },
    constants: { ids: ids(shape, words) },
    call: (ops, { table, ids }) => ops.embedding(table, ids),
  });

  const gru = (
    batch: number,
    time: number,
    hidden: number,
    reverse: boolean,
    start: boolean,
  ): Case => ({
    name: `gru [${batch},${time},${hidden}]${reverse ? ', reverse' : ''}${start ? ', initial' : ''}`,
    inputs: {
      inputs: normal([batch, time, 3 * hidden]),
      weight: normal([3 * hidden, hidden], hidden ** -0.5),
      bias: normal([3 * hidden], 0.3),
      ...(start && { initial: normal([batch, hidden], 0.5) }),
    },
    constants: { lengths: lengths(batch, time) },
    call: (ops, { inputs, weight, bias, initial = null, lengths }) =>
      ops.gru({ inputs, weight, bias, initial, lengths, reverse }),
  });

  const targetLogProb = (shape: number[], size: number, words: number, scale = 1): Case => ({
    name: `targetLogProb [${shape},${size}] over ${words}`,
    inputs: {
      x: normal([...shape, size], scale),
      weight: normal([words, size], size ** -0.5),
      bias: normal([words]),
    },
    constants: { targets: ids(shape, words) },
    call: (ops, { x, weight, bias, targets }) => ops.targetLogProb(x, weight, bias, targets),
  });

  const attention = (shape: number[], size: number, biased: boolean): Case[] => {
    const [batch, heads, time, source] = shape;
    return [
      {
        name: `attentionWeights [${shape}] of ${size}${biased ? ', bias' : ''}`,
        inputs: {
          queries: normal([batch, time, heads * size]),
          keys: normal([batch, source, heads * size]),
          ...(biased && { bias: normal(shape, 2) }),
        },
        constants: { lengths: lengths(batch, source) },
        call: (ops, { queries, keys, bias, lengths }) =>
          ops.attentionWeights({ queries, keys, bias, lengths, heads, scale: size ** -0.5 }),
      },
      {
        name: `attend [${shape}] of ${size}`,
        inputs: { weights: normal(shape), values: normal([batch, source, heads * size]) },
        call: (ops, { weights, values }) => ops.attend(weights, values),
      },
    ];
  };

  const pooling = (batch: number, source: number, size: number): Case => ({
    name: `attend [${batch},1,1,${source}] of ${size}, constant weights`,
    inputs: { values: normal([batch, source, size]) },
    constants: { weights: normal([batch, 1, 1, source]) },
    call: (ops, { weights, values }) => ops.attend(weights, values),
  });

  const crossEntropy = (rows: number, classes: number, scale = 1): Case => ({
    name: `crossEntropy [${rows},${classes}]`,
    inputs: { logits: normal([rows, classes], scale) },
    constants: { targets: filled([rows, classes], () => (2 * random.uniform()) / classes) },
    call: (ops, { logits, targets }) => ops.crossEntropy(logits, targets),
  });

  const unitLength = (shape: number[]): Case => ({
    name: `unitLength [${shape}]`,
    inputs: { x: normal(shape) },
    call: (ops, { x }) => ops.unitLength(x),
  });

  const layerNorm = (shape: number[], withResidual: boolean, mean = 0): Case => ({
    name: `layerNorm [${shape}]${withResidual ? ', residual' : ''}`,
    inputs: {
      x: filled(shape, () => mean + random.normal()),
      gain: normal(shape.slice(-1)),
      bias: normal(shape.slice(-1)),
      ...(withResidual && { residual: normal(shape) }),
    },
    call: (ops, { x, gain, bias, residual }) => ops.layerNorm(x, gain, bias, 1e-5, residual),
  });

  const rmsNorm = (shape: number[]): Case => ({
    name: `layerNorm [${shape}], no bias`,
    inputs: { x: filled(shape, () => 2 + random.normal()), gain: normal(shape.slice(-1)) },
    call: (ops, { x, gain }) => ops.layerNorm(x, gain, null, 1e-2),
  });

  const adaptedLinear = ([rows, size, outputs, rank]: number[], withResidual: boolean): Case => ({
    name: `adaptedLinear [${rows},${size}] to ${outputs}, rank ${rank}${withResidual ? ', residual' : ''}`,
    inputs: {
      x: normal([rows, size]),
      down: normal([rank, size], size ** -0.5),
      up: normal([outputs, rank], rank ** -0.5),
      ...(withResidual && { residual: normal([rows, outputs]) }),
    },
    constants: { weight: normal([outputs, size], size ** -0.5) },
    call: (ops, { x, weight, down, up, residual }) =>
      ops.adaptedLinear(x, { weight, down, up }, residual),
  });

  const gatedGelu = (shape: number[], scale: number): Case => ({
    name: `gatedGelu [${shape}]`,
    inputs: { gate: normal(shape, scale), x: normal(shape) },
    call: (ops, { gate, x }) => ops.gatedGelu(gate, x),
  });

  /** `counts` has the queries and the keys of each sentence. */
  const packedAttention = (counts: number[][], heads: number, size: number, reach = 0): Case => {
    let [query, key] = [0, 0];
    const spans = counts.map(([time, source]): fused.Span => [
      (query += time) - time,
      time,
      (key += source) - source,
      source,
    ]);
    const vectors = (rows: number): Values => normal([rows, heads * size], size ** -0.25);
    return {
      name: `packedAttention [${counts.join(' ')}], ${heads} heads of ${size}${reach ? `, reach ${reach}` : ''}`,
      inputs: { queries: vectors(query), keys: vectors(key), values: vectors(key) },
      constants: reach > 0 ? { bias: normal([heads, 2 * reach + 1]) } : {},
      call: (ops, { queries, keys, values, bias }) =>
        ops.packedAttention({ queries, keys, values }, ops.layoutOf(spans), heads, bias),
    };
  };

  const dropout = (shape: number[], rate: number, seed: number): Case => ({
    name: `dropout [${shape}] at ${rate}`,
    inputs: { x: normal(shape) },
    call: (ops, { x }) => ops.dropout(x, rate, seed),
  });

  const likelyWords = (
    rows: number,
    words: number,
    count: number,
    k: number,
    ties = false,
  ): Case => ({
    name: `likelyWords [${rows},${words}], best ${k}${ties ? ', ties' : ''}`,
    inputs: {},
    constants: {
      logits: filled([rows, words], () => (ties ? random.below(3) : 3 * random.normal())),
      asked: ids([rows, count], words + 2),
    },
    call: (ops, { logits, asked }) => ops.likelyWords(logits, asked, k),
  });

  return [
    linear([1, 1], 1),
    linear([7], 3, 'sigmoid'),
    linear([3, 5, 7], 9, 'tanh'),
    quick(linear([6, 4], 5, 'tanh', { scale: 100 })),
    linear([6, 4], 6, 'sigmoid', { scale: 100 }),
    quick(linear([67, 33], 70, 'elu')),
    linear([64, 64], 64, 'relu', { biased: false }),
    linear([2, 19, 130], 67, 'gelu', { scale: 2 }),
    quick(linear([1031, 13], 2)),
    amidArithmetic(linear([9, 7], 5, 'elu')),
    linear([2100, 7], 19),
    linear([700, 3], 2),
    linear([5, 1100], 12, undefined, { biased: false }),
    embedding(1, 1, [1]),
    quick(embedding(5, 7, [3, 11])),
    embedding(301, 70, [9, 31]),
    embedding(2, 66, [5, 31]),
    embedding(17, 300, [4]),
    gru(1, 1, 1, false, true),
    gru(3, 5, 7, false, false),
    quick(gru(5, 4, 7, true, true)),
    // Sizes that are multiples of four get shaders of their own, which load vectors.
    quick(gru(11, 6, 32, true, false)),
    gru(9, 3, 67, false, true),
    gru(3, 2, 261, false, true),
    gru(3, 2, 259, true, false),
    targetLogProb([1], 1, 1),
    quick(targetLogProb([3, 5], 7, 11)),
    targetLogProb([4, 2], 6, 13, 40),
    quick(targetLogProb([7, 11], 20, 531)),
    targetLogProb([5], 67, 2100),
    ...attention([1, 1, 1, 1], 1, false),
    ...attention([3, 1, 5, 7], 11, true).map(quick),
    ...attention([4, 3, 9, 6], 8, false),
    ...attention([3, 1, 1, 13], 70, false),
    ...attention([2, 2, 35, 70], 5, true),
    quick(pooling(3, 5, 7)),
    crossEntropy(1, 2),
    quick(crossEntropy(7, 3, 50)),
    crossEntropy(300, 37),
    unitLength([5]),
    quick(unitLength([3, 4, 7])),
    unitLength([9, 301]),
    layerNorm([1, 3], false),
    quick(layerNorm([3, 5, 7], true)),
    layerNorm([70, 301], true),
    layerNorm([5, 64], false, 30),
    dropout([3], 0.5, 1),
    quick(dropout([7, 11, 13], 0.1, 0xfffffff3)),
    likelyWords(1, 1, 1, 1),
    quick(likelyWords(5, 13, 7, 4, true)),
    likelyWords(3, 1031, 70, 5),
    rmsNorm([37, 67]),
    adaptedLinear([1, 3, 2, 1], false),
    adaptedLinear([3, 391, 67, 5], true),
    adaptedLinear([4, 24, 130, 16], false),
    adaptedLinear([20, 24, 132, 8], true),
    adaptedLinear([70, 391, 67, 5], true),
    quick(adaptedLinear([19, 33, 130, 16], true)),
    gatedGelu([3], 30),
    quick(gatedGelu([13, 67], 2)),
    packedAttention([[1, 1]], 1, 1),
    quick(
      packedAttention(
        [
          [3, 7],
          [18, 2],
          [5, 21],
        ],
        3,
        5,
      ),
    ),
    packedAttention(
      [
        [19, 19],
        [1, 9],
        [4, 4],
      ],
      2,
      17,
      6,
    ),
  ];
}
