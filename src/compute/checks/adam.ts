/** A few steps of Adam on weights of odd shapes, by the kernels and by their twin. */
import * as tf from '@tensorflow/tfjs';
import type { NamedArrays } from '../../support/arrays.ts';
import { Adam, type AdamOptions } from '../adam.ts';
import { type Results, valuesOf } from './compare.ts';
import * as twins from './twins.ts';

const SHAPES = [[1], [3, 5], [4], [67, 130], [2], [7], [9, 1], [33], [1025], [6], [5], [3], [2, 2]];
const RATE = 0.05;
const STEPS = 3;

const waves = (phase: number): tf.Tensor[] =>
  SHAPES.map((shape, i) => {
    const length = tf.util.sizeFromShape(shape);
    return tf.tensor(
      Float32Array.from({ length }, (_, at) => Math.sin(at * (i + 1) + phase)),
      shape,
    );
  });

/** A loss whose gradients are `waves(step)`. */
const lossAt = (weights: tf.Tensor[], step: number) => (): tf.Scalar =>
  waves(step)
    .map((gradient, i) => tf.sum(tf.mul(weights[i], gradient)))
    .reduce((a, b) => tf.add(a, b)) as tf.Scalar;

function twinSteps(options: AdamOptions): Record<string, tf.Tensor> {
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

export function adamByTwin(options: AdamOptions): Promise<Results> {
  const results = tf.tidy(() => twinSteps(options));
  return valuesOf(results).finally(() => tf.dispose(results));
}

/** The weights are read before each step, and the optimiser is saved and loaded before the second. */
export async function adamByKernels(options: AdamOptions): Promise<Results> {
  const weights = tf.tidy(() => waves(0).map((wave) => tf.variable(wave)));
  const named = new Map(weights.map((weight, i) => [`${i}`, weight]));
  let adam = new Adam(named, options);
  const read = (): Promise<[Results, NamedArrays]> =>
    Promise.all([valuesOf(Object.fromEntries(named)), adam.save()]);
  try {
    for (let step = 1; step <= STEPS; step++) {
      const [, saved] = await read();
      if (step === 2) {
        adam.dispose();
        adam = new Adam(named, options);
        adam.load(saved, step - 1);
      }
      adam.minimize(lossAt(weights, step), RATE);
    }
    return Object.assign(...(await read()));
  } finally {
    adam.dispose();
    tf.dispose(weights);
  }
}
