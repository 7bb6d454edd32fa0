/** The thesis's section 3.4: which losses a step takes, and how fast it learns. */
import * as tf from '@tensorflow/tfjs';
import { Adam } from '../../compute/adam.ts';
import { dropout } from '../../compute/ops/index.ts';
import type { Batch } from '../../models/batch.ts';
import { labelLoss, weightedSum, type Losses } from '../../models/losses.ts';
import { familyOf } from '../../models/pretrained/families.ts';
import { Training } from '../../models/training.ts';
import type { NamedArrays } from '../../support/arrays.ts';
import type { Random } from '../../support/random.ts';
import {
  chooseNegatives,
  discrepancy,
  OBJECTIVES,
  similarity,
  styleGap,
  styleNegatives,
} from './losses.ts';
import type { Halves, Network } from './network.ts';
import type { SplitSettings } from './settings.ts';
import type { Forward } from './trunk.ts';

export type Phase = 'discriminator' | 'discrimination' | 'similarity' | 'encoder' | 'settling';

export function phasesAt(step: number, settings: SplitSettings, epochSteps: number): Phase[] {
  if (settings.schedule === 'together') {
    return [step < firstSettlingStep(settings) ? 'encoder' : 'settling', 'discriminator'];
  }

  // Algorithm 1.
  const epoch = Math.floor(step / epochSteps);
  if (epoch < settings.pretrainingEpochs || epoch % 2 === 1) return ['discriminator'];
  return [(step % epochSteps) % 2 === 1 ? 'discrimination' : 'similarity'];
}

/** A second Adam over the same weights, whose moments are saved under names of their own. */
class SecondAdam extends Adam {
  override async save(): Promise<NamedArrays> {
    const moments = Object.entries(await super.save());
    return Object.fromEntries(moments.map(([name, array]) => [secondName(name), array]));
  }

  override load(arrays: NamedArrays, steps: number): void {
    const moments = Object.keys(arrays).map((name) => [name, arrays[secondName(name)]]);
    super.load(Object.fromEntries(moments), steps);
  }
}

const secondName = (moment: string): string => moment.replace(/\w+$/, 'discrimination_$&');

export class FineTuning extends Training<'encoder' | 'discrimination' | 'discriminator'> {
  readonly #network: Network;
  readonly #settings: SplitSettings;
  readonly #random: Random;

  constructor(network: Network, settings: SplitSettings, random: Random) {
    const { encoder, head, discriminator } = network;
    const rateOf = (name: string): number => {
      if (head.variables.has(name)) return settings.headBoost;
      return name === familyOf(encoder.config).weights.wordTable ? settings.wordBoost : 1;
    };
    const variables = new Map([...encoder.variables, ...head.variables]);
    const options = { clip: settings.clip, rateOf };
    super({
      encoder: new Adam(variables, options),
      ...(settings.separateAdams && { discrimination: new SecondAdam(variables, options) }),
      discriminator: new Adam(discriminator.variables),
    });
    this.#network = network;
    this.#settings = settings;
    this.#random = random;
  }

  train(phase: Phase, step: number, batch: Batch, forward: Forward): void {
    tf.tidy(() => {
      if (phase === 'discriminator') this.#trainDiscriminator(batch, forward);
      else this.#trainEncoder(phase, step, batch, forward);
    });
  }

  /** J_dis(s), then J_dis(c): equations 3.3 and 3.5. */
  #trainDiscriminator({ styles }: Batch, forward: Forward): void {
    const { split, styleLogits, contentLogits } = this.#network;
    const { style, content } = this.kept ?? split(tf.tidy(() => forward()));
    const rate = this.#settings.discriminatorRate;
    this.minimise('discriminator', rate, () => ({
      styleDiscriminator: [1, labelLoss(styleLogits(style!), styles)],
    }));
    this.minimise('discriminator', rate, () => ({
      discriminator: [1, labelLoss(contentLogits(content), styles)],
    }));
  }

  /** L_1 or L_2 alone, as Algorithm 1 has them, or L_ovr = L_1 + L_2: equation 3.11. */
  #trainEncoder(phase: Phase, step: number, batch: Batch, forward: Forward): void {
    const drop = (x: tf.Tensor): tf.Tensor =>
      dropout(x, this.#settings.dropout, this.#random.uint32());
    // Made outside the loss, these lead no gradient into the encoder.
    const settled = phase === 'settling' ? tf.tidy(() => forward()) : null;
    const own = phase === 'discrimination' && this.#settings.separateAdams;
    this.minimise(own ? phase : 'encoder', learningRateAt(step, phase, this.#settings), () => {
      const halves = this.#network.split(settled ?? forward(drop));
      if (phase === 'encoder' || phase === 'settling') this.keep(halves);
      return {
        ...(phase !== 'similarity' && this.#discrimination(halves, batch)),
        ...(phase !== 'discrimination' && this.#distances(halves, batch)),
        ...(phase === 'settling' && this.#discrepancy(halves, batch)),
        ...this.ownTerms(halves, batch.styles),
      };
    });
  }

  /** L_1 = L_dis: equation 3.6. */
  #discrimination({ style, content }: Halves, { styles }: Batch): Losses {
    const { objective, motivatorWeight, adversaryWeight } = this.#settings;
    const { styleLogits, contentLogits } = this.#network;
    const loss = weightedSum([
      [motivatorWeight, labelLoss(styleLogits(style), styles)],
      [adversaryWeight, OBJECTIVES[objective].hiding(contentLogits(content), styles)],
    ]);
    return { discrimination: [1, loss] };
  }

  /** L_2 = L_sim + L_neg(c) + L_neg(s), and the style gap if it is asked for. */
  #distances({ style, content }: Halves, batch: Batch): Losses {
    const { pairWeight, contentNegativeWeight, styleNegativeWeight, gapWeight } = this.#settings;
    const objective = OBJECTIVES[this.#settings.objective];
    const { styles } = batch;
    const others = chooseNegatives(batch, this.#settings, this.#random);
    return {
      similarity: [pairWeight, similarity(objective, style, content)],
      contentNegatives: [
        contentNegativeWeight,
        objective.contentNegatives(content, others.content),
      ],
      styleNegatives: [styleNegativeWeight, styleNegatives(objective, style, styles, others.style)],
      ...(gapWeight > 0 && { gap: [gapWeight, styleGap(content, styles)] }),
    };
  }

  /** Only a settling step has pairs enough for this to be more than noise. */
  #discrepancy({ content }: Halves, { styles }: Batch): Losses {
    const weight = this.#settings.discrepancyWeight;
    return weight > 0 ? { discrepancy: [weight, discrepancy(content, styles)] } : {};
  }
}

const WARM_UP = 0.06;

export function learningRateAt(step: number, phase: Phase, settings: SplitSettings): number {
  const { learningRate, adversarialRate, objective, steps } = settings;
  const rate = phase === 'discrimination' ? adversarialRate : learningRate;
  if (objective === 'literal') return rate;
  const turn = firstSettlingStep(settings);
  const [done, all] = step < turn ? [step, turn] : [step - turn, steps - turn];
  // Up, so that Adam's first steps do not wreck what is there, then straight down.
  return rate * Math.min(1, (done + 1) / (WARM_UP * all), (1 - done / all) / (1 - WARM_UP));
}

/**
 * While the encoder learns, the head always lags a little, and a probe can read the style from
 * what slips through. So the encoder stops first, and the head settles on its final vectors.
 */
export function firstSettlingStep({
  schedule,
  depth,
  steps,
  settlingShare,
}: SplitSettings): number {
  return schedule === 'together' && depth !== 'head'
    ? Math.ceil(steps * (1 - settlingShare))
    : steps;
}
