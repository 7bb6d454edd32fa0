import { z } from 'zod';
import { MINILM } from '../../models/pretrained/catalogue.ts';
import {
  dropout,
  lossWeights,
  real,
  setting,
  whole,
  type SettingsOf,
} from '../../models/settings.ts';

export const splitEncoderSettings = {
  ...lossWeights,
  dropout,
  encoder: setting(z.string().min(1).max(1000).default(MINILM), {
    label: 'Encoder',
    help: 'The pretrained BERT or XLNet to start from: a name on the Hugging Face hub, or a folder.',
    basic: true,
    structural: true,
  }),
  depth: setting(z.enum(['head', 'top', 'all']).default('all'), {
    label: 'Depth',
    help: 'What trains: the head alone on cached vectors, the top layers too, or all of the encoder.',
    basic: true,
    structural: true,
  }),
  topLayers: setting(whole(1, 256, 2), {
    label: 'Top layers',
    help: 'How many layers train at depth "top". What the layers under them give is cached.',
    structural: true,
  }),
  encoderLayers: setting(whole(0, 256, 0), {
    label: 'Layers kept',
    help: "Use only this many of the encoder's layers, from the bottom. 0 keeps them all.",
    structural: true,
  }),
  styleWidth: setting(whole(0, 4096, 2), {
    label: 'Style width',
    help: "Numbers in the style vector. 0 is half of the encoder's width. Equal halves share a discriminator.",
    structural: true,
  }),
  contentWidth: setting(whole(0, 4096, 0), {
    label: 'Content width',
    help: "Numbers in the content vector. 0 is what the style vector leaves of the encoder's width.",
    structural: true,
  }),
  objective: setting(z.enum(['bounded', 'literal']).default('bounded'), {
    label: 'Losses',
    help: "Our bounded losses, or the thesis's as printed, which have no floor, at constant learning rates.",
    structural: true,
  }),
  schedule: setting(z.enum(['together', 'alternating']).default('together'), {
    label: 'Schedule',
    help: "All losses in every step, or the thesis's Algorithm 1, which takes them in turns.",
  }),
  settlingShare: setting(real(0, 0.9, 0.2), {
    label: 'Settling share',
    help: 'The share of the steps, at the end, in which the encoder holds still and only the head learns.',
  }),
  settlingPairs: setting(whole(0, 1024, 0), {
    label: 'Pairs a settling step',
    help: 'While the encoder holds still its vectors are kept, so the head can learn from this many pairs at once. 0 is a usual batch.',
  }),
  epochSteps: setting(whole(0, 10_000_000, 0), {
    label: 'Steps an epoch',
    help: 'How long each turn of the alternating schedule lasts. 0 becomes one pass over the corpus.',
  }),
  pretrainingEpochs: setting(whole(0, 1000, 3), {
    label: 'Discriminator head start',
    help: 'The epochs at the start of the alternating schedule in which only the discriminator learns.',
  }),
  adversarialRate: setting(real(0, 10, 1e-8), {
    label: 'Rate of L_dis',
    help: "The learning rate of the alternating schedule's steps on the discrimination loss.",
  }),
  separateAdams: setting(z.boolean().default(false), {
    label: 'An Adam for L_dis',
    help: "The alternating schedule's two rates each get an Adam. With one, the faster steps apply the momentum of L_dis too.",
    structural: true,
  }),
  discriminatorRate: setting(real(0, 10, 1e-2), {
    label: 'Discriminator rate',
    help: "The discriminator's own learning rate.",
  }),
  headBoost: setting(real(0, 1000, 8), {
    label: 'Head boost',
    help: 'How many times faster than the layers the linear head learns.',
  }),
  wordBoost: setting(real(0, 1000, 8), {
    label: 'Word boost',
    help: 'How many times faster than the layers the word embeddings learn, at depth "all".',
  }),
  contentNegativeWeight: setting(real(0, 100, 1), {
    label: 'Content negatives weight',
    help: 'How hard sentences that say different things are pushed apart in the content space.',
  }),
  styleNegativeWeight: setting(real(0, 100, 1), {
    label: 'Style negatives weight',
    help: 'How hard sentences are gathered by style in the style space, whatever they say.',
  }),
  gapWeight: setting(real(0, 1000, 10), {
    label: 'Style gap weight',
    help: "How hard the styles' mean content vectors are pulled to one point. 0 turns it off.",
  }),
  discrepancyWeight: setting(real(0, 10_000, 0), {
    label: 'Discrepancy weight',
    help: "How hard the settling head pulls the styles' content vectors to one distribution. 0 turns it off.",
  }),
  negatives: setting(whole(0, 512, 0), {
    label: 'Negatives',
    help: 'How many other sentences of the batch each one is set against. 0 is all of them.',
  }),
  paraphraseOverlap: setting(real(0, 1, 0.7), {
    label: 'Near-paraphrase overlap',
    help: 'Pairs that share this much of their wording are not pushed apart in content. 0 turns it off.',
  }),
  batchTokens: setting(whole(64, 65_536, 2048), {
    label: 'Tokens a batch',
    help: 'Long sentences come in smaller batches, to stay within this. It bounds the memory of a step that trains the encoder.',
  }),
};

export type SplitSettings = SettingsOf<typeof splitEncoderSettings>;

export function stepsAnEpoch({ epochSteps, batchSize }: SplitSettings, pairs: number): number {
  return epochSteps || Math.max(1, Math.ceil((2 * pairs) / batchSize));
}
