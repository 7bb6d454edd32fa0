/** Layers and Adam in jax-js. A layer borrows the weights, and consumes its other arrays. */
import { nn, numpy as np, tree } from '@jax-js/jax';
import { type NamedArrays, range } from '../../../src/support/arrays.ts';
import { mapValues } from '../engine.ts';

export type Weights = Record<string, np.Array>;
export type Learner = { weights: Weights; means: Weights; variances: Weights };

/** A training step as a pure function, ready for `jit`. */
export interface Program<State, Batch> {
  state: State;
  batch: Batch;
  update(state: State, batch: Batch, step: np.Array): [next: State, loss: np.Array];
}

export function dense(weights: Weights, name: string, x: np.Array): np.Array {
  const leading = x.shape.slice(0, -1);
  const y = np.dot(x.reshape([-1, x.shape.at(-1)!]), weights[`${name}.weight`].ref);
  return y.add(weights[`${name}.bias`].ref).reshape([...leading, -1]);
}

/** [batch, time, size], from flat ids. */
export function lookUp({ table }: Weights, ids: np.Array, batch: number): np.Array {
  // Under `jit`, the gradient of `take` fails next to a reshape. A sign costs next to nothing.
  const words = np.take(table.ref, ids, 0).neg();
  return words.reshape([batch, -1, table.shape[1]]);
}

interface GruOptions {
  /** [batch, time]: 0 where the state must stand still. */
  present?: np.Array;
  reverse?: boolean;
}

/** The state at each position, from inputs that are already projected. */
export function gru(
  weights: Weights,
  name: string,
  projected: np.Array,
  state: np.Array,
  { present, reverse }: GruOptions = {},
): np.Array[] {
  const inputs = np.unstack(projected, 1);
  const alive = present && np.split(present, inputs.length, 1);
  const states: np.Array[] = [];
  for (const t of reverse ? range(inputs.length).toReversed() : range(inputs.length)) {
    const [inputR, inputZ, inputN] = np.split(inputs[t], 3, 1);
    const [stateR, stateZ, stateN] = np.split(dense(weights, `${name}.state`, state.ref), 3, 1);
    const candidate = np.tanh(inputN.add(nn.sigmoid(inputR.add(stateR)).mul(stateN)));
    const change = np.subtract(1, nn.sigmoid(inputZ.add(stateZ))).mul(candidate.sub(state.ref));
    state = state.add(alive ? change.mul(alive[t]) : change);
    states[t] = state.ref;
  }
  state.dispose();
  return states;
}

/** By a one-hot product, since `takeAlongAxis` fails under `jit`. */
export function logProbOf(logits: np.Array, ids: np.Array): np.Array {
  const classes = logits.shape.at(-1)!;
  return nn.logSoftmax(logits, -1).mul(nn.oneHot(ids, classes).reshape(logits.shape)).sum(-1);
}

export function newLearner(first: NamedArrays): Learner {
  const zeros = (): Weights => mapValues(first, ({ shape }) => np.zeros(shape));
  const weights = mapValues(first, ({ data, shape }) => np.array(data.slice(), { shape }));
  return { weights, means: zeros(), variances: zeros() };
}

/** `step` counts from 1. */
export function adam(
  { weights, means, variances }: Learner,
  gradients: Weights,
  step: np.Array,
  rate: number,
  beta1 = 0.9,
): Learner {
  const unbias = (beta: number): np.Array => np.subtract(1, np.exp(step.ref.mul(Math.log(beta))));
  const stepSize = np.sqrt(unbias(0.999)).div(unbias(beta1)).mul(rate);
  const next: Learner = { weights: {}, means: {}, variances: {} };
  for (const [name, gradient] of Object.entries(gradients)) {
    const mean = means[name].mul(beta1).add(gradient.ref.mul(1 - beta1));
    const variance = variances[name].mul(0.999).add(np.square(gradient).mul(0.001));
    const direction = mean.ref.div(np.sqrt(variance.ref).add(1e-8));
    next.weights[name] = weights[name].sub(direction.mul(stepSize.ref));
    next.means[name] = mean;
    next.variances[name] = variance;
  }
  tree.dispose([step, stepSize]);
  return next;
}
