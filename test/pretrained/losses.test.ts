/** The split encoder's losses against PyTorch's, its choice of negatives, and Algorithm 1. */
import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { startBackend } from '../../src/compute/backend.ts';
import {
  chooseNegatives,
  discrepancy,
  OBJECTIVES,
  similarity,
  styleGap,
  styleNegatives,
} from '../../src/methods/split-encoder/losses.ts';
import { learningRateAt, phasesAt } from '../../src/methods/split-encoder/training.ts';
import { resolveSettings } from '../../src/methods/presets.ts';
import { weightedSum } from '../../src/models/losses.ts';
import { range } from '../../src/support/arrays.ts';
import { Random } from '../../src/support/random.ts';
import fixture from '../fixtures/pretrained.json';
import { toyCorpus } from '../support/toy-corpus.ts';
import { largestGap } from './support.ts';

// The oracle has partners side by side, and a batch has them half a batch apart.
const ORDER = [0, 2, 4, 6, 1, 3, 5, 7];
const inHalves = (rows) => ORDER.map((row) => rows[row]);
const { terms } = fixture.losses;
const [styles, halves] = [fixture.losses.styles, fixture.losses.halves].map(inHalves);
const negatives = inHalves(fixture.losses.negatives).map((rows) =>
  rows.map((row) => ORDER.indexOf(row)),
);

const TERMS = { gap: (_, c) => styleGap(c, styles), discrepancy: (_, c) => discrepancy(c, styles) };
for (const [kind, objective] of Object.entries(OBJECTIVES)) {
  TERMS[`${kind} hiding`] = (s) => objective.hiding(s, styles);
  TERMS[`${kind} similarity`] = (s, c) => similarity(objective, s, c);
  TERMS[`${kind} content`] = (_, c) => objective.contentNegatives(c, negatives);
  TERMS[`${kind} style`] = (s) => styleNegatives(objective, s, styles, negatives);
}

describe.each(['wasm', 'webgpu'])('on %s', (backend) => {
  beforeAll(() => startBackend(backend));

  test.each(Object.keys(terms))("%s has PyTorch's value and gradient", async (name) => {
    const { value, grad } = tf.valueAndGrad((x) => TERMS[name](...tf.split(x, [3, 5], 1)))(
      tf.tensor(halves),
    );
    expect((await value.data())[0]).toBeCloseTo(terms[name].value, 3);
    expect(largestGap(await grad.data(), inHalves(terms[name].gradient).flat())).toBeLessThan(1e-4);
  });
});

test('a literal loss stops pulling once it has run away', async () => {
  await startBackend('wasm');
  const loss = (x) => OBJECTIVES.literal.contentNegatives(x, negatives);
  const { value, grad } = tf.valueAndGrad(loss)(tf.mul(tf.tensor(halves), 1e4));
  expect(Math.abs((await value.data())[0])).toBeLessThanOrEqual(1e4);
  expect((await grad.data()).every((x) => x === 0)).toBe(true);
});

test('a sum whose every weight is 0 still has a gradient, of 0', async () => {
  await startBackend('wasm');
  const gradient = tf.grad((x) => weightedSum([[0, tf.sum(tf.square(x))]]))(tf.tensor([1, 2]));
  expect([...(await gradient.data())]).toEqual([0, 0]);
});

describe('negatives', () => {
  // The first two pairs share a side; 1 and 2 are the markers.
  const sentences = [
    [10, 11],
    [12, 11],
    [20, 21],
    [12, 11],
    [13, 14],
    [22, 23],
  ].map((words) => [1, ...words, 2]);
  const choose = (settings) => chooseNegatives({ sentences }, settings, new Random(1));

  test('leave out near-paraphrases in content, but not in style', () => {
    const { content, style } = choose({ negatives: 0, paraphraseOverlap: 0.7 });
    expect(content).toEqual([
      [2, 5],
      [2, 5],
      [0, 1, 3, 4],
      [2, 5],
      [2, 5],
      [0, 1, 3, 4],
    ]);
    expect(style[0]).toEqual([1, 2, 4, 5]);
  });

  test('are k of the other pairs', () => {
    choose({ negatives: 3, paraphraseOverlap: 0 }).content.forEach((others, row) => {
      expect(new Set(others).size).toBe(3);
      expect(others.map((other) => other % 3)).not.toContain(row % 3);
    });
  });
});

test('the preset "thesis" follows Algorithm 1 for 50 epochs, at its two rates', () => {
  const settings = resolveSettings(toyCorpus({ groups: 60 }), 'thesis', {});
  expect([settings.epochSteps, settings.steps]).toEqual([3, 150]);
  const listening = ['discriminator', 'discriminator', 'discriminator'];
  const tuning = ['similarity', 'discrimination', 'similarity'];
  expect(range(21).flatMap((step) => phasesAt(step, settings, 3))).toEqual(
    [listening, listening, listening, listening, tuning, listening, tuning].flat(),
  );
  expect(learningRateAt(149, 'discrimination', settings)).toBe(1e-8);
  expect(learningRateAt(149, 'similarity', settings)).toBe(1e-5);
});
