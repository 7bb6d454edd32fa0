/** Holds the twins, and with them the ops' definitions, to PyTorch (test/oracles/ops.py). */
import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test } from 'vitest';
import { Adam } from '../../src/compute/adam.ts';
import { startBackend } from '../../src/compute/backend.ts';
import * as fused from '../../src/compute/ops/index.ts';
import * as twins from '../../src/compute/checks/twins.ts';
import pytorch from '../fixtures/ops.json' with { type: 'json' };
import type { Case } from '../../src/compute/checks/cases.ts';
import {
  assertClose,
  evaluate,
  onReference,
  tensorsOf,
  valuesOf,
} from '../../src/compute/checks/compare.ts';

const linear =
  (activation: fused.Activation): Case['call'] =>
  (ops, { x, weight, bias }) =>
    ops.linear(x, weight, bias, activation);

const CALLS: Record<keyof typeof pytorch.cases, Case['call']> = {
  'linear tanh': linear('tanh'),
  'linear sigmoid': linear('sigmoid'),
  'linear elu': linear('elu'),
  'linear relu': linear('relu'),
  'linear gelu': linear('gelu'),
  embedding: (ops, { table, ids }) => ops.embedding(table, ids),
  gru: (ops, tensors) => ops.gru(tensors),
  'gru reverse': (ops, tensors) => ops.gru({ ...tensors, reverse: true }),
  targetLogProb: (ops, { x, weight, bias, targets }) => ops.targetLogProb(x, weight, bias, targets),
  attention: (ops, { values, ...tensors }) =>
    ops.attend(ops.attentionWeights({ ...tensors, heads: 2, scale: 0.7 }), values),
  crossEntropy: (ops, { logits, targets }) => ops.crossEntropy(logits, targets),
  unitLength: (ops, { x }) => ops.unitLength(x),
  layerNorm: (ops, { x, gain, bias, residual }) => ops.layerNorm(x, gain, bias, 0.01, residual),
  likelyWords: (ops, { logits, asked }) => ops.likelyWords(logits, asked, 2),
};

beforeAll(() => startBackend('wasm', { threads: 1 }));

test.each(Object.keys(CALLS))('the twin of %s agrees with PyTorch', async (name) => {
  const { expected, ...given } = pytorch.cases[name];
  const actual = await onReference(() => evaluate({ name, ...given, call: CALLS[name] }, twins));
  expect(Object.keys(actual)).toEqual(Object.keys(expected));
  assertClose(actual, expected);
});

test('Adam agrees with clipped AdamW in PyTorch', async () => {
  const start = tensorsOf(pytorch.adam.inputs);
  const [first, second] = [tf.variable(start.first), tf.variable(start.second)];
  const options = { beta1: 0.5, beta2: 0.9, epsilon: 1e-3, clip: 0.5, weightDecay: 0.2 };
  const adam = new Adam(new Map(Object.entries({ first, second })), options);
  const loss = () => tf.add(tf.sum(tf.square(first)), tf.sum(tf.square(tf.square(second))));
  for (let step = 0; step < 3; step++) adam.minimize(loss, 0.1);
  assertClose(await valuesOf({ first, second }), pytorch.adam.expected);
});

test('dropout drops the asked share, keeps the mean, and differs by seed', async () => {
  const [a, b] = await Promise.all(
    [1, 2].map((seed) => fused.dropout(tf.ones([40_000]), 0.2, seed).data()),
  );
  const share = (holds: (i: number) => boolean) => a.filter((_, i) => holds(i)).length / a.length;
  expect(share((i) => a[i] === 0)).toBeCloseTo(0.2, 2);
  expect(a.reduce((sum, value) => sum + value) / a.length).toBeCloseTo(1, 1);
  expect(share((i) => a[i] === 0 && b[i] === 0)).toBeCloseTo(0.04, 2);
  expect(share((i) => a[i] === 0 && a[i + 1] === 0)).toBeCloseTo(0.04, 2);
});

test('an op refuses inputs of the wrong shape or type before any kernel runs', () => {
  expect(() => fused.linear(tf.ones([2, 3]), tf.ones([4, 5]), null)).toThrow(
    'linear: x must be float32 [2,5], not float32 [2,3].',
  );
  expect(() => fused.embedding(tf.ones([2, 3]), tf.ones([4]))).toThrow('ids must be int32');
});

test('Adam refuses saved moments of another model', () => {
  const adam = new Adam(new Map([['gain', tf.variable(tf.ones([3]))]]));
  const moment = { shape: [2], data: new Float32Array(2) };
  expect(() => adam.load({ 'gain.means': moment, 'gain.variances': moment }, 1)).toThrow('"gain"');
});
