/** The checks that every backend must pass. It needs no test runner, so the Dawn bundle runs it too. */
import assert from 'node:assert/strict';
import * as tf from '@tensorflow/tfjs';
import { Adam, type AdamOptions } from '../../src/compute/adam.ts';
import * as fused from '../../src/compute/ops/index.ts';
import * as twins from './twins.ts';
import { Random } from '../../src/support/random.ts';
import { arithmeticCases } from './arithmetic.ts';
import { type Case, makeCases } from './cases.ts';
import { assertClose, evaluate, onReference, valuesOf } from './compare.ts';

export interface Check {
  name: string;
  run(): Promise<void>;
}

async function assertNoLeak(work: () => Promise<void>) {
  const count = () => [tf.memory().numTensors, tf.backend().numDataIds()];
  const before = count();
  await work();
  assert.deepEqual(count(), before, 'tensors and buffers alive');
}

/** With `freezing`, also with each input alone as if the others were frozen. */
function matchesTwin(test: Case, freezing: boolean): Check {
  return {
    name: test.name,
    async run() {
      const expected = await onReference(() => evaluate(test, twins));
      const names = Object.keys(test.inputs);
      const alone = freezing && names.length > 1 ? names.map((name) => [name]) : [];
      for (const wanted of [names, [], ...alone]) {
        await assertNoLeak(async () => assertClose(await evaluate(test, fused, wanted), expected));
      }
    },
  };
}

const SHAPES = [[1], [3, 5], [4], [67, 130], [2], [7], [9, 1], [33], [1025], [6], [5], [3], [2, 2]];
const RATE = 0.05;
const STEPS = 3;

const waves = (phase: number) =>
  SHAPES.map((shape, i) => {
    const length = tf.util.sizeFromShape(shape);
    return tf.tensor(
      Float32Array.from({ length }, (_, at) => Math.sin(at * (i + 1) + phase)),
      shape,
    );
  });

/** A loss whose gradients are `waves(step)`. */
const lossAt = (weights: tf.Tensor[], step: number) => () =>
  waves(step)
    .map((gradient, i) => tf.sum(tf.mul(weights[i], gradient)))
    .reduce((a, b) => tf.add(a, b)) as tf.Scalar;

function twinAdam(options: AdamOptions) {
  const { beta1 = 0.9, beta2 = 0.999, epsilon = 1e-8, clip = null, weightDecay = 0 } = options;
  let states = waves(0).map((weight, i) => {
    const zeros = tf.zerosLike(weight);
    return { weight, mean: zeros, variance: zeros, rate: options.rateOf?.(`${i}`) ?? 1 };
  });
  for (let step = 1; step <= STEPS; step++) {
    states = twins.adamUpdate(states, waves(step), {
      clip,
      beta1,
      beta2,
      epsilon,
      decay: 1 - RATE * weightDecay,
      stepSize: RATE / (1 - beta1 ** step),
      varianceScale: 1 / Math.sqrt(1 - beta2 ** step),
    });
  }
  return Object.fromEntries(
    states.flatMap(({ weight, mean, variance }, i) => [
      [`${i}`, weight],
      [`${i}.means`, mean],
      [`${i}.variances`, variance],
    ]),
  );
}

const variables = () => tf.tidy(() => waves(0).map((wave) => tf.variable(wave)));
const numbered = <T>(items: T[]) => items.map((item, i): [string, T] => [`${i}`, item]);

function adamMatchesTwin(options: AdamOptions): Check {
  return {
    name: `adam ${JSON.stringify(options)}, read and reloaded between steps`,
    async run() {
      const expected = await onReference(() => valuesOf(tf.tidy(() => twinAdam(options))));
      await assertNoLeak(async () => {
        const weights = variables();
        const read = () => valuesOf(Object.fromEntries(numbered(weights)));
        let adam = new Adam(new Map(numbered(weights)), options);
        for (let step = 1; step <= STEPS; step++) {
          await read();
          const saved = await adam.save();
          if (step === 2) {
            adam.dispose();
            adam = new Adam(new Map(numbered(weights)), options);
            adam.load(saved, step - 1);
          }
          adam.minimize(lossAt(weights, step), RATE);
        }
        assertClose({ ...(await read()), ...(await adam.save()) }, expected, 1e-4);
        adam.dispose();
        tf.dispose(weights);
      });
    },
  };
}

const adamLeavesAlone: Check = {
  name: 'adam changes neither a variable that the loss does not reach nor values already taken',
  async run() {
    const [reached, unreached] = [tf.variable(tf.tensor([1, 2])), tf.variable(tf.tensor([3, 4]))];
    const adam = new Adam(new Map(numbered([unreached, reached])), { weightDecay: 0.5 });
    const step = () => adam.minimize(() => tf.sum(tf.square(reached)), 0.5);
    const before = await reached.data();
    const doubled = tf.mul(reached, 2);
    step();
    const underWay = reached.data();
    step();
    assert.deepEqual([...before], [1, 2]);
    assert.deepEqual([...(await doubled.data())], [2, 4]);
    assert.ok(Math.abs((await underWay)[1] - 1) < 1e-4, 'a read gives the values when it began');
    assert.ok((await reached.data())[1] < 0.5, 'a later read gives the later values');
    assert.deepEqual([...(await unreached.data())], [3, 4]);
    adam.dispose();
    tf.dispose([reached, unreached, doubled]);
  },
};

export const CHECKS: Check[] = [
  ...makeCases(new Random(1)).map((test) => matchesTwin(test, true)),
  ...arithmeticCases(new Random(1)).map((test) => matchesTwin(test, false)),
  adamMatchesTwin({}),
  adamMatchesTwin({ clip: 5, beta1: 0.5, weightDecay: 0.1, epsilon: 1e-3 }),
  adamMatchesTwin({ clip: 1e4, rateOf: (name) => 1 + (Number(name) % 3) }),
  adamLeavesAlone,
];
