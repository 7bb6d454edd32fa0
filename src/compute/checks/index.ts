/** Holds the current backend's kernels to their twins, which run on TF.js's plain JavaScript. */
import * as tf from '@tensorflow/tfjs';
import { messageOf } from '../../support/errors.ts';
import { Random } from '../../support/random.ts';
import * as fused from '../ops/index.ts';
import { adamByKernels, adamByTwin } from './adam.ts';
import { arithmeticCases } from './arithmetic.ts';
import { makeCases } from './cases.ts';
import { assertClose, evaluate, onReference, type Results } from './compare.ts';
import * as twins from './twins.ts';

export interface KernelCheck {
  name: string;
  /** Gives what is wrong, if anything is. It rejects if the device fails. */
  run(): Promise<string | null>;
}

/** WGSL allows a GPU's `exp` and `tanh` far more error than a processor has. */
const TOLERANCE = 1e-3;
const ADAM = { clip: 5, weightDecay: 0.1, epsilon: 1e-3 };
const READS = 21;

function checkOf(name: string, expected: Results, compute: () => Promise<Results>): KernelCheck {
  return {
    name,
    async run() {
      const actual = await compute();
      try {
        assertClose(actual, expected, TOLERANCE);
        return null;
      } catch (error) {
        return `${name}: ${messageOf(error)}`;
      }
    },
  };
}

/**
 * Works out the right answers: forward, backward and Adam. The `quick` checks are the self-test, and
 * take each op once. No tensor may be in use meanwhile, since the backend changes.
 */
export function prepareChecks(which: 'quick' | 'all'): Promise<KernelCheck[]> {
  const all = [...makeCases(new Random(1)), ...arithmeticCases(new Random(1))];
  return onReference(async () => {
    const checks: KernelCheck[] = [];
    for (const test of all.filter(({ quick }) => quick || which === 'all')) {
      checks.push(checkOf(test.name, await evaluate(test, twins), () => evaluate(test, fused)));
    }
    return [...checks, checkOf('adam', await adamByTwin(ADAM), () => adamByKernels(ADAM))];
  });
}

/** What is wrong, a line a check. They run together, so that their shaders compile side by side. */
export async function faultsOf(checks: KernelCheck[]): Promise<string[]> {
  const faults: string[] = [];
  // None may still be at work when the caller moves to another backend.
  for (const outcome of await Promise.allSettled(checks.map(({ run }) => run()))) {
    if (outcome.status === 'rejected') throw outcome.reason;
    if (outcome.value) faults.push(outcome.value);
  }
  return faults;
}

/** The median milliseconds that it takes to compute a few numbers and read them back. */
export async function timeRead(): Promise<number> {
  const durations: number[] = [];
  while (durations.length < READS) {
    const start = performance.now();
    const few = tf.tidy(() => fused.unitLength(tf.tensor([3, 4])));
    await few.data().finally(() => few.dispose());
    durations.push(performance.now() - start);
  }
  return durations.sort((a, b) => a - b)[READS >> 1];
}
