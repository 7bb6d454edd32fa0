/** The split encoder's starting points, and how long each runs on a given corpus. */
import { parallelGroups, sentencesIn, type Corpus } from '../corpus/corpus.ts';
import type { Preset } from './presets.ts';
import type { Settings } from './schema.ts';

const BOUNDED: Partial<Settings> = {
  method: 'split-encoder',
  maxLength: 64,
  clip: 1,
  adversaryWeight: 0,
};

export const SPLIT_ENCODER_PRESETS: Record<string, Preset> = {
  pretrained: {
    label: 'Pretrained',
    summary: 'Fine-tunes a pretrained encoder, with losses that are bounded.',
    settings: { ...BOUNDED, steps: 1200, learningRate: 3e-4 },
  },
  'pretrained-head': {
    label: 'Pretrained, head alone',
    summary: "Splits a pretrained encoder's vectors without changing it. Quick on any laptop.",
    settings: { ...BOUNDED, depth: 'head', steps: 1200, learningRate: 1e-3 },
  },
  thesis: {
    label: 'Thesis',
    summary: "Dave's method as printed: all of BERT for 50 epochs. It takes a GPU and hours.",
    settings: {
      method: 'split-encoder',
      encoder: 'google-bert/bert-base-uncased',
      objective: 'literal',
      schedule: 'alternating',
      styleWidth: 0,
      learningRate: 1e-5,
      headBoost: 1,
      wordBoost: 1,
      adversaryWeight: 1,
      gapWeight: 0,
      paraphraseOverlap: 0,
      clip: 0,
      // The thesis leaves these open.
      batchSize: 32,
      batchTokens: 1024,
      maxLength: 128,
      negatives: 5,
      discriminatorRate: 1e-3,
      dropout: 0.1,
    },
  },
};

const THESIS_EPOCHS = 50;
/** More passes than this over a small corpus only learn it by heart. */
const MOST_EPOCHS = 20;
const FEWEST_STEPS = 100;

export function adaptSplitEncoder(settings: Settings, corpus: Corpus): Partial<Settings> {
  const pairs = parallelGroups(sentencesIn(corpus, 'train')).length;
  const pass = Math.max(1, Math.ceil((2 * pairs) / settings.batchSize));
  if (settings.schedule === 'together') {
    return { steps: Math.min(settings.steps, Math.max(FEWEST_STEPS, MOST_EPOCHS * pass)) };
  }
  const epochSteps = settings.epochSteps || pass;
  return { epochSteps, steps: Math.min(10_000_000, THESIS_EPOCHS * epochSteps) };
}
