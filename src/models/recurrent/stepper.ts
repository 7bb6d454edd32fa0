/**
 * Takes a writer from word to word for the search. Each word costs a read, and a read from a GPU takes
 * longer than a word does. So a writer that can guess the search's choices runs ahead on its guesses,
 * and what it wrote is used for as long as they prove right.
 */
import * as tf from '@tensorflow/tfjs';
import { embedding } from '../../compute/ops/index.ts';
import type { Vectors } from '../../support/vectors.ts';
import type { Ids } from '../../text/vocabulary.ts';
import { ints } from '../layers.ts';
import { readVectors } from '../spaces.ts';

export interface Step {
  state: tf.Tensor; // [drafts, hidden]
  /** All that the host must read of each draft to choose its next word. */
  reading: tf.Tensor;
  /** The word that each draft will probably get. [drafts, 1] */
  guess?: tf.Tensor;
}

/** The steps from here: one, or several of which each goes on from the guess of the one before. */
export type Stepping = (state: tf.Tensor, drafts: Ids[]) => Step[];

export interface Row {
  ids: Ids;
  done: boolean;
  /** The row whose state it goes on from. */
  parent: number;
}

interface Taken {
  state: tf.Tensor;
  readings?: Vectors;
  guesses?: Vectors;
}

export class Stepper {
  /** The step that the search is at, and then those that were taken ahead. */
  #steps: Taken[];

  /** It disposes of `initial`. */
  constructor(
    private readonly stepping: Stepping,
    initial: tf.Tensor,
  ) {
    this.#steps = [{ state: initial }];
  }

  /** The reading for each row's next word. */
  async next(rows: Row[]): Promise<Vectors> {
    const [{ state, guesses }, ahead] = this.#steps;
    if (ahead && rows.every(({ ids, done }, row) => done || ids.at(-1) === guesses!.data[row])) {
      this.#steps.shift()!.state.dispose();
      return ahead.readings!;
    }
    const [parents, drafts] = [rows.map(({ parent }) => parent), rows.map(({ ids }) => ids)];
    const steps = tf.tidy(
      () => this.stepping(embedding(state, ints(parents)), drafts) as never,
    ) as Step[];
    this.dispose();
    this.#steps = steps;
    this.#steps = await Promise.all(steps.map(read));
    return this.#steps[0].readings!;
  }

  dispose(): void {
    for (const { state } of this.#steps) state.dispose();
  }
}

async function read({ state, reading, guess }: Step): Promise<Taken> {
  const [readings, guesses] = await Promise.all(
    [reading, guess].map((x) => x && readVectors(() => x)),
  );
  return { state, readings, guesses };
}
