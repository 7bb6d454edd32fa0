/** ADNet's two stages, taken in turn: the encoder and generator learn, and then the critics. */
import * as tf from '@tensorflow/tfjs';
import { Adam } from '../../compute/adam.ts';
import type { NamedArrays } from '../../support/arrays.ts';
import { Batches } from '../../text/batches.ts';
import { pairsOf, type Example } from './examples.ts';
import { LossLog } from '../loss-log.ts';
import type { ModelState } from '../model.ts';
import type { Critic } from './critic.ts';
import type { Batch, Blueprint, Network, Spaces } from './network.ts';

const CRITIC_RATE = 1e-3;
/** A short memory suits a target that keeps moving. */
const CRITIC_BETA1 = 0.5;

export class Training {
  readonly phases: readonly string[];
  readonly log = new LossLog();
  readonly #network: Network;
  readonly #blueprint: Blueprint;
  readonly #batches: Batches<Example[]>;
  readonly #optimiser: Adam;
  readonly #criticOptimiser: Adam;
  /** The encoder's newest vectors. The critics learn from them, which saves encoding again. */
  #encoded: { spaces: Spaces; styles: number[] } | null = null;

  constructor(
    network: Network,
    blueprint: Blueprint,
    items: Example[][],
    saved: ModelState | null,
  ) {
    const { settings, parameters, criticParameters } = (this.#blueprint = blueprint);
    this.#network = network;
    this.phases = network.discriminator ? ['encoder', 'critics'] : ['encoder'];
    this.#batches = new Batches(items, (item) => Math.max(...item.map(({ ids }) => ids.length)), {
      size: Math.floor(settings.batchSize / (items[0]?.length ?? 1)),
      seed: settings.seed,
      drawn: saved?.counters.batches ?? 0,
    });
    this.#optimiser = new Adam(parameters.variables, {
      clip: settings.clip,
      weightDecay: settings.weightDecay,
    });
    this.#criticOptimiser = new Adam(criticParameters.variables, { beta1: CRITIC_BETA1 });
    if (saved) {
      this.#optimiser.load(saved.optimiser, saved.counters.encoderSteps);
      this.#criticOptimiser.load(saved.optimiser, saved.counters.criticSteps);
    }
  }

  train(phase: string, step: number): void {
    if (phase === 'encoder') this.#trainEncoder(step);
    else this.#trainCritics();
  }

  async save(): Promise<{ optimiser: NamedArrays; counters: Record<string, number> }> {
    return {
      optimiser: { ...(await this.#optimiser.save()), ...(await this.#criticOptimiser.save()) },
      counters: {
        batches: this.#batches.drawn,
        encoderSteps: this.#optimiser.steps,
        criticSteps: this.#criticOptimiser.steps,
      },
    };
  }

  dispose(): void {
    this.#forgetEncoded();
    this.log.dispose();
    this.#optimiser.dispose();
    this.#criticOptimiser.dispose();
  }

  #trainEncoder(step: number): void {
    const { learningRate, steps } = this.#blueprint.settings;
    const batch = this.#nextBatch();
    this.#optimiser.minimize(
      () => {
        const { spaces, losses } = this.#network.objective(batch);
        this.#remember(spaces, batch.styles);
        const terms = Object.entries(losses).flatMap(([name, [weight, loss]]) => {
          this.log.note(name, loss);
          return weight === 0 ? [] : [weight === 1 ? loss : tf.mul<tf.Scalar>(loss, weight)];
        });
        return terms.reduce((sum, term) => tf.add(sum, term));
      },
      learningRate * windDown(step, steps),
    );
  }

  #trainCritics(): void {
    const { discriminator, motivator } = this.#network;
    for (let turn = 0; turn < this.#network.criticSteps!; turn++) {
      if (turn > 0) {
        const { sentences, styles } = this.#nextBatch();
        tf.tidy(() => this.#remember(this.#network.encode(sentences), styles));
      }
      const { spaces, styles } = this.#encoded!;
      const tasks: [string, Critic, tf.Tensor][] = [
        ['discriminator', discriminator!, spaces.content],
      ];
      if (motivator) tasks.push(['motivator', motivator, spaces.style!]);
      this.#criticOptimiser.minimize(
        () =>
          tasks
            .map(([name, critic, vectors]) => this.log.note(name, critic.error(vectors, styles)))
            .reduce((sum, term) => tf.add(sum, term)),
        CRITIC_RATE,
      );
      tf.tidy(() => tasks.forEach(([, critic, vectors]) => critic.settle(vectors)));
    }
  }

  #nextBatch(): Batch {
    const items = this.#batches.next();
    const rows = items[0].flatMap((_, member) => items.map((item) => item[member]));
    return {
      sentences: rows.map(({ ids }) => ids),
      styles: rows.map(({ style }) => style),
      paired: items[0].length === 2,
    };
  }

  #remember({ style, content }: Spaces, styles: number[]): void {
    this.#forgetEncoded();
    const spaces = {
      style: style && tf.keep(tf.clone(style)),
      content: tf.keep(tf.clone(content)),
    };
    this.#encoded = { spaces, styles };
  }

  #forgetEncoded(): void {
    this.#encoded?.spaces.style?.dispose();
    this.#encoded?.spaces.content.dispose();
  }
}

/** What batches are made of: pairs if the model and the corpus allow, single sentences otherwise. */
export function trainingItems(examples: Example[], likesPairs = false): Example[][] {
  const pairs = likesPairs ? pairsOf(examples) : [];
  if (pairs.length === 0) return examples.map((example) => [example]);
  // A sentence that never had a partner stands in for its own, so that it is still learned from.
  const loners = examples.filter(({ group }) => group === null);
  return [...pairs, ...loners.map((example) => [example, example])];
}

/** The full rate for two thirds of the run, then a straight line down to almost nothing. */
function windDown(step: number, steps: number): number {
  return Math.max(0.01, Math.min(1, (3 * (steps - step)) / steps));
}
