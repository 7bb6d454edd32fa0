/** One phase of the split encoder's training: the thesis's section 3.4. */
import * as tf from '@tensorflow/tfjs';
import { Adam } from '../../compute/adam.ts';
import { crossEntropy, dropout } from '../../compute/ops/index.ts';
import type { Random } from '../../support/random.ts';
import { tabulate } from '../../models/layers.ts';
import { LossLog } from '../../models/loss-log.ts';
import type { ModelState } from '../../models/model.ts';
import type { Encoder } from '../../models/pretrained/encoder.ts';
import { WORD_TABLE } from '../../models/pretrained/layout.ts';
import type { Discriminator, Halves, Head } from './head.ts';
import { OBJECTIVES, similarity, styleGap, styleNegatives } from './losses.ts';
import { chooseNegatives } from './negatives.ts';
import type { Batch } from './pairs.ts';
import { learningRateAt, type Phase } from './schedule.ts';
import type { Forward } from './trunk.ts';
import type { SplitSettings } from './settings.ts';

export interface Network {
  encoder: Encoder;
  head: Head;
  discriminator: Discriminator;
}

export class Training {
  readonly losses = new LossLog();
  readonly #network: Network;
  readonly #settings: SplitSettings;
  readonly #styles: number;
  readonly #random: Random;
  /** One Adam serves both of the encoder's learning rates: a second would not fit beside bert-base. */
  readonly #encoderAdam: Adam;
  readonly #discriminatorAdam: Adam;
  /** What the encoder's phase made of this step's batch, for the discriminator's phase. */
  #halves: Halves | null = null;

  constructor(network: Network, settings: SplitSettings, styles: number, random: Random) {
    const { encoder, head, discriminator } = network;
    this.#network = network;
    this.#settings = settings;
    this.#styles = styles;
    this.#random = random;
    const rateOf = (name: string): number => {
      if (head.parameters.variables.has(name)) return settings.headBoost;
      return name === WORD_TABLE[encoder.config.architecture] ? settings.wordBoost : 1;
    };
    const variables = new Map([...encoder.variables, ...head.parameters.variables]);
    this.#encoderAdam = new Adam(variables, { clip: settings.clip, rateOf });
    this.#discriminatorAdam = new Adam(discriminator.parameters.variables);
  }

  take(phase: Phase, step: number, batch: Batch, forward: Forward): void {
    if (phase === 'discriminator') return this.#trainDiscriminator(batch, forward);

    const drop = (x: tf.Tensor): tf.Tensor =>
      dropout(x, this.#settings.dropout, this.#random.uint32());
    // Made outside the loss, these lead no gradient into the encoder.
    const settled = phase === 'settling' ? tf.tidy(() => forward()) : null;
    this.#encoderAdam.minimize(
      () => {
        const halves = this.#network.head.split(settled ?? forward(drop));
        if (phase === 'discrimination') return this.#discrimination(halves, batch);
        if (phase === 'similarity') return this.#distances(halves, batch);
        this.#halves = { style: tf.keep(halves.style), content: tf.keep(halves.content) };
        return tf.add(this.#discrimination(halves, batch), this.#distances(halves, batch));
      },
      learningRateAt(step, phase, this.#settings),
    );
    settled?.dispose();
  }

  /** J_dis(s), then J_dis(c): equations 3.3 and 3.5. */
  #trainDiscriminator(batch: Batch, forward: Forward): void {
    const { head, discriminator } = this.#network;
    const { style, content } = this.#halves ?? tf.tidy(() => ({ ...head.split(forward()) }));
    const learn = (name: string, logits: () => tf.Tensor): void =>
      this.#discriminatorAdam.minimize(
        () => this.losses.note(name, crossEntropy(logits(), this.#labels(batch))),
        this.#settings.discriminatorRate,
      );
    learn('styleDiscriminator', () => discriminator.ofStyle(style));
    learn('discriminator', () => discriminator.ofContent(content));
    tf.dispose([style, content]);
    this.#halves = null;
  }

  /** L1 = L_dis: equation 3.6. */
  #discrimination({ style, content }: Halves, batch: Batch): tf.Scalar {
    const { objective, motivatorWeight, adversaryWeight } = this.#settings;
    const { ofStyle, ofContent } = this.#network.discriminator;
    const labels = this.#labels(batch);
    const showing = crossEntropy(ofStyle(style), labels);
    const hiding = OBJECTIVES[objective].hiding(ofContent(content), labels);
    return this.losses.note(
      'discrimination',
      tf.add(tf.mul(showing, motivatorWeight), tf.mul(hiding, adversaryWeight)),
    );
  }

  /** L2 = L_sim + L_neg(c) + L_neg(s), and the style gap if it is asked for. */
  #distances({ style, content }: Halves, batch: Batch): tf.Scalar {
    const settings = this.#settings;
    const objective = OBJECTIVES[settings.objective];
    const styles = batch.map((example) => example.style);
    const negatives = chooseNegatives(batch, settings, this.#random);
    const terms: [string, number, tf.Scalar][] = [
      ['similarity', settings.pairWeight, similarity(objective, style, content)],
      [
        'contentNegatives',
        settings.contentNegativeWeight,
        objective.contentNegatives(content, negatives.content),
      ],
      [
        'styleNegatives',
        settings.styleNegativeWeight,
        styleNegatives(objective, style, styles, negatives.style),
      ],
    ];
    if (settings.gapWeight > 0) terms.push(['gap', settings.gapWeight, styleGap(content, styles)]);
    return terms
      .map(([name, weight, loss]) => tf.mul<tf.Scalar>(this.losses.note(name, loss), weight))
      .reduce((sum, term) => tf.add(sum, term));
  }

  #labels(batch: Batch): tf.Tensor {
    return tabulate(batch.length, this.#styles, (row, style) => Number(batch[row].style === style));
  }

  async save(): Promise<Pick<ModelState, 'optimiser' | 'counters'>> {
    const counters = {
      encoderSteps: this.#encoderAdam.steps,
      discriminatorSteps: this.#discriminatorAdam.steps,
    };
    const moments = await Promise.all([this.#encoderAdam.save(), this.#discriminatorAdam.save()]);
    return { optimiser: { ...moments[0], ...moments[1] }, counters };
  }

  load({ optimiser, counters }: ModelState): void {
    this.#encoderAdam.load(optimiser, counters.encoderSteps);
    this.#discriminatorAdam.load(optimiser, counters.discriminatorSteps);
  }

  dispose(): void {
    if (this.#halves) tf.dispose([this.#halves.style, this.#halves.content]);
    this.#encoderAdam.dispose();
    this.#discriminatorAdam.dispose();
    this.losses.dispose();
  }
}
