/** The checks that every backend must pass. It needs no test runner, so the Dawn bundle runs it too. */
import assert from 'node:assert/strict';
import * as tf from '@tensorflow/tfjs';
import { Adam, type AdamOptions } from '../../src/compute/adam.ts';
import * as fused from '../../src/compute/ops/index.ts';
import * as twins from '../../src/compute/checks/twins.ts';
import { Random } from '../../src/support/random.ts';
import { adamByKernels, adamByTwin } from '../../src/compute/checks/adam.ts';
import { arithmeticCases } from '../../src/compute/checks/arithmetic.ts';
import { type Case, makeCases } from '../../src/compute/checks/cases.ts';
import { assertClose, evaluate, onReference } from '../../src/compute/checks/compare.ts';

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

const numbered = <T>(items: T[]) => items.map((item, i): [string, T] => [`${i}`, item]);

function adamMatchesTwin(options: AdamOptions): Check {
  return {
    name: `adam ${JSON.stringify(options)}, read and reloaded between steps`,
    async run() {
      const expected = await onReference(() => adamByTwin(options));
      await assertNoLeak(async () => assertClose(await adamByKernels(options), expected, 1e-4));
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
