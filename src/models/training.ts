/** What any method's training has: its optimisers, its newest losses, and their saved state. */
import * as tf from '@tensorflow/tfjs';
import type { Adam } from '../compute/adam.ts';
import { LossLog } from './loss-log.ts';
import { weightedSum, type Losses } from './losses.ts';
import type { ModelState } from './model.ts';
import { ownTerms, type OwnLosses } from './own-losses.ts';
import { savedCounter } from './parameters.ts';
import type { Spaces } from './spaces.ts';

/** A checkpoint counts the steps of the optimiser NAME as `NAMESteps`. */
export abstract class Training<Name extends string> {
  readonly log = new LossLog();
  ownLosses: OwnLosses = {};
  /** The encoder's newest vectors. A critic that learns from them saves encoding again. */
  protected kept: Spaces | null = null;
  readonly #optimisers: Partial<Record<Name, Adam>>;

  constructor(optimisers: Partial<Record<Name, Adam>>) {
    this.#optimisers = optimisers;
  }

  /** Queues one step of an optimiser down the weighted sum of the losses, and logs each. */
  protected minimise(optimiser: Name, rate: number, compute: () => Losses): void {
    this.#optimisers[optimiser]!.minimize(() => {
      const losses = compute();
      for (const [name, [, loss]] of Object.entries(losses)) this.log.note(name, loss);
      return weightedSum(Object.values(losses));
    }, rate);
  }

  /** What the user adds to each of the encoder's steps. */
  protected ownTerms(spaces: Spaces, styles: number[]): Losses {
    return ownTerms(this.ownLosses, spaces, styles);
  }

  protected keep({ style, content }: Spaces): void {
    tf.dispose({ ...this.kept } as tf.TensorContainer);
    this.kept = { style: style && tf.keep(tf.clone(style)), content: tf.keep(tf.clone(content)) };
  }

  async save(): Promise<Pick<ModelState, 'optimiser' | 'counters'>> {
    const all = this.#all;
    const counters = Object.fromEntries(all.map(([name, { steps }]) => [`${name}Steps`, steps]));
    const moments = await Promise.all(all.map(([, adam]) => adam.save()));
    return { optimiser: Object.assign({}, ...moments), counters };
  }

  load({ optimiser, counters }: ModelState): void {
    for (const [name, adam] of this.#all) {
      adam.load(optimiser, savedCounter(counters, `${name}Steps`));
    }
  }

  dispose(): void {
    tf.dispose({ ...this.kept } as tf.TensorContainer);
    this.log.dispose();
    for (const [, adam] of this.#all) adam.dispose();
  }

  get #all(): [name: string, adam: Adam][] {
    return Object.entries(this.#optimisers) as [string, Adam][];
  }
}
