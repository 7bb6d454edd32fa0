/** A model's named weights: made from the run's seed, or taken from a checkpoint. */
import * as tf from '@tensorflow/tfjs';
import { orthonormalise } from '../math/matrix.ts';
import type { NamedArrays } from '../support/arrays.ts';
import { InputError } from '../support/errors.ts';
import type { Random } from '../support/random.ts';
import { emptyVectors } from '../support/vectors.ts';

/** Gives the first value of a weight's element from its flat index. */
export type Initialiser = (random: Random, index: number) => number;

export const constant =
  (value: number): Initialiser =>
  () =>
    value;
export const normal =
  (deviation: number): Initialiser =>
  (random) =>
    deviation * random.normal();
export const uniform =
  (bound: number): Initialiser =>
  (random) =>
    bound * (2 * random.uniform() - 1);

/** The rows of random orthogonal matrices, in turn. Weights that share one are at right angles too. */
export function orthogonal(columns: number): Initialiser {
  const square = emptyVectors(columns, columns);
  let given = 0;
  return (random) => {
    const place = given++ % square.data.length;
    if (place === 0) {
      square.data = square.data.map(() => random.normal());
      orthonormalise(square);
    }
    return square.data[place];
  };
}

export class Parameters {
  /** Those that an optimiser changes. */
  readonly variables = new Map<string, tf.Variable>();
  readonly #statistics = new Map<string, tf.Variable>();
  readonly #random: Random;
  readonly #saved: NamedArrays | null;

  constructor(random: Random, saved: NamedArrays | null = null) {
    this.#random = random;
    this.#saved = saved;
  }

  weight(name: string, shape: number[], first: Initialiser): tf.Variable {
    const variable = this.#create(name, shape, first, true);
    this.variables.set(name, variable);
    return variable;
  }

  /** Saved with the weights, but assigned by hand rather than trained. */
  statistic(name: string, shape: number[], first: Initialiser): tf.Variable {
    const variable = this.#create(name, shape, first, false);
    this.#statistics.set(name, variable);
    return variable;
  }

  async save(): Promise<NamedArrays> {
    const reads = [...this.variables, ...this.#statistics].map(async ([name, variable]) => {
      const data = Float32Array.from(await variable.data<'float32'>());
      return [name, { shape: variable.shape, data }] as const;
    });
    return Object.fromEntries(await Promise.all(reads));
  }

  dispose(): void {
    tf.dispose([...this.variables.values(), ...this.#statistics.values()]);
  }

  #create(name: string, shape: number[], first: Initialiser, trainable: boolean): tf.Variable {
    const values = new Float32Array(tf.util.sizeFromShape(shape));
    if (this.#saved) values.set(savedValues(this.#saved, name, shape));
    else for (let i = 0; i < values.length; i++) values[i] = first(this.#random, i);
    return tf.tidy(() => tf.variable(tf.tensor(values, shape), trainable));
  }
}

export function savedValues(saved: NamedArrays, name: string, shape: number[]): Float32Array {
  const array = saved[name];
  if (!array) throw new InputError(`The checkpoint lacks the weight ${name}.`);
  if (!tf.util.arraysEqual(array.shape, shape)) {
    throw new InputError(
      `The checkpoint's ${name} has shape [${array.shape}], but the settings call for [${shape}].`,
    );
  }
  return array.data;
}

export function savedCounter(counters: Record<string, number>, name: string): number {
  if (Object.hasOwn(counters, name)) return counters[name];
  throw new InputError(`The checkpoint lacks the counter ${name}.`);
}
