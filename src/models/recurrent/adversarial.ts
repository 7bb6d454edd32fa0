/** ADNet's critics (sections 4.2 and 4.3 of its paper), and its two stages of training (4.4). */
import * as tf from '@tensorflow/tfjs';
import { Adam } from '../../compute/adam.ts';
import { range } from '../../support/arrays.ts';
import { Batches } from '../../text/batches.ts';
import { batchOf, type Batch, type Example } from '../batch.ts';
import { denseStack, tabulate } from '../layers.ts';
import { labelLoss, uniformLoss } from '../losses.ts';
import type { ModelState } from '../model.ts';
import { constant, savedCounter, type Parameters } from '../parameters.ts';
import type { CommonSettings } from '../settings.ts';
import { Training } from '../training.ts';
import type { Blueprint, Critic, Network } from './network.ts';
import type { CriticSettings, GruSettings } from './settings.ts';

/** How far a running statistic moves toward each batch's. */
const MOMENTUM = 0.1;
/** The paper's loss has no lower bound unless the critic's slope has one. */
const WEIGHT_BOUND = 0.05;
const CRITIC_RATE = 1e-3;
/** A short memory suits a target that keeps moving. */
const CRITIC_BETA1 = 0.5;

/** D and M alike: two hidden ELU layers, with the loss that the settings name. */
export function adnetCritic(
  { settings, styleCount, criticParameters }: Blueprint<GruSettings & CriticSettings>,
  name: string,
  size: number,
): Critic {
  const widths = [size, settings.criticSize, settings.criticSize, styleCount];
  const build = settings.criticLoss === 'difference' ? differenceCritic : classifyingCritic;
  return build(criticParameters, name, widths);
}

/** L_D and L_M as printed: a difference of means, here of each style against the rest, averaged. */
function differenceCritic(parameters: Parameters, name: string, widths: number[]): Critic {
  const layers = denseStack(parameters, name, widths);
  const styleCount = widths.at(-1)!;
  const weights = [...parameters.variables].filter(([key]) => key.startsWith(`${name}.`));

  const difference = (vectors: tf.Tensor, styles: number[], sign: number): tf.Scalar => {
    const sizes = range(styleCount).map((style) => styles.filter((own) => own === style).length);
    const shares = tabulate(styles.length, styleCount, (row, style) => {
      const others = styles.length - sizes[style];
      if (sizes[style] === 0 || others === 0) return 0;
      return (sign / styleCount) * (styles[row] === style ? -1 / sizes[style] : 1 / others);
    });
    return tf.sum(tf.mul(layers(vectors), shares));
  };

  return {
    error: (vectors, styles) => difference(vectors, styles, 1),
    leak: (vectors, styles) => difference(vectors, styles, -1),
    settle() {
      for (const [, weight] of weights)
        weight.assign(tf.clipByValue(weight, -WEIGHT_BOUND, WEIGHT_BOUND));
    },
  };
}

/** A K-way classifier, as in the authors' code. To fool it is to push its output toward uniform. */
export function classifyingCritic(
  parameters: Parameters,
  name: string,
  widths: number[],
): Required<Critic> {
  const layers = denseStack(parameters, name, widths);
  // Standardised inputs stop the encoder from winning by merely shrinking its vectors.
  const mean = parameters.statistic(`${name}.mean`, [widths[0]], constant(0));
  const variance = parameters.statistic(`${name}.variance`, [widths[0]], constant(1));
  const classify = (vectors: tf.Tensor): tf.Tensor =>
    layers(tf.mul(tf.sub(vectors, mean), tf.rsqrt(tf.add(variance, 1e-5))));

  return {
    classify,
    error: (vectors, styles) => labelLoss(classify(vectors), styles),
    leak: (vectors) => uniformLoss(classify(vectors)),
    settle(vectors) {
      const offsets = tf.sub(vectors, mean);
      mean.assign(tf.add(mean, tf.mul(tf.mean(offsets, 0), MOMENTUM)));
      const change = tf.sub(tf.mean(tf.square(offsets), 0), variance);
      variance.assign(tf.add(variance, tf.mul(change, MOMENTUM)));
    },
  };
}

/** An encoder that learns from batches, and critics that learn from the vectors that it kept. */
export abstract class CriticTraining<Row> extends Training<'encoder' | 'critic'> {
  readonly sentencesUsed: number;
  protected readonly batches: Batches<Row[]>;
  /** The labels of the vectors that are kept. */
  protected styles: number[] = [];

  /** `items` are all pairs, or all single examples. */
  constructor(
    encoder: Adam,
    critics: Parameters,
    { batchSize, seed }: CommonSettings,
    items: Row[][],
    lengthOf: (item: Row[]) => number,
  ) {
    super({ encoder, critic: new Adam(critics.variables, { beta1: CRITIC_BETA1 }) });
    const size = Math.floor(batchSize / (items[0]?.length ?? 1));
    this.batches = new Batches(items, lengthOf, { size, seed });
    this.sentencesUsed = new Set(items.flat()).size;
  }

  /** Minimises L_D + L_M over the weights of D and M. */
  protected stepCritics(rate: number, discriminator: Critic, motivator?: Critic): void {
    const { content, style } = this.kept!;
    this.minimise('critic', rate, () => ({
      discriminator: [1, discriminator.error(content, this.styles)],
      ...(motivator && { motivator: [1, motivator.error(style!, this.styles)] }),
    }));
    tf.tidy(() => {
      discriminator.settle(content);
      motivator?.settle(style!);
    });
  }

  override async save(): Promise<Pick<ModelState, 'optimiser' | 'counters'>> {
    const batches = this.batches.drawn;
    const { optimiser, counters } = await super.save();
    return { optimiser, counters: { batches, ...counters } };
  }

  override load(saved: ModelState): void {
    super.load(saved);
    this.batches.drawn = savedCounter(saved.counters, 'batches');
  }
}

/** Section 4.4. In each step the encoder and generator learn, and then the critics. */
export class TwoStages extends CriticTraining<Example> {
  readonly phases: readonly string[];
  readonly #network: Network;
  readonly #settings: GruSettings;

  constructor(network: Network, blueprint: Blueprint, items: Example[][]) {
    const { settings, parameters, criticParameters } = blueprint;
    const { clip, weightDecay, mixedLengths } = settings;
    const adam = new Adam(parameters.variables, { clip, weightDecay });
    const longest = (item: Example[]): number => Math.max(...item.map(({ ids }) => ids.length));
    super(adam, criticParameters, settings, items, mixedLengths ? () => 0 : longest);
    this.phases = network.critics ? ['encoder', 'critics'] : ['encoder'];
    this.#network = network;
    this.#settings = settings;
  }

  train(phase: string, step: number): void {
    if (phase === 'encoder') this.#trainEncoder(step);
    else this.#trainCritics();
  }

  /** Minimises L_total over the weights of E and G. */
  #trainEncoder(step: number): void {
    const { learningRate, steps } = this.#settings;
    const batch = this.#draw();
    this.minimise('encoder', learningRate * windDown(step, steps), () => {
      const { spaces, losses } = this.#network.objective(batch);
      this.keep(spaces);
      return { ...losses, ...this.ownTerms(spaces, batch.styles) };
    });
  }

  /** Each turn after the first draws a batch. */
  #trainCritics(): void {
    const { discriminator, motivator, steps } = this.#network.critics!;
    for (let turn = 0; turn < steps; turn++) {
      if (turn > 0) tf.tidy(() => this.keep(this.#network.encode(this.#draw().sentences)));
      this.stepCritics(CRITIC_RATE, discriminator, motivator);
    }
  }

  #draw(): Batch {
    const batch = batchOf(this.batches.next());
    this.styles = batch.styles;
    return batch;
  }
}

/** The full rate for two thirds of the run, then a straight line down to almost nothing. */
function windDown(step: number, steps: number): number {
  return Math.max(0.01, Math.min(1, (3 * (steps - step)) / steps));
}
