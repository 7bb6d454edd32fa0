/** The split encoder's starting points, and how they adapt to a corpus and an encoder. */
import { parallelGroups, sentencesIn, type Corpus } from '../../corpus/corpus.ts';
import { ENCODERS, fullName, MINILM } from '../../models/pretrained/catalogue.ts';
import { likelyFamily } from '../../models/pretrained/families.ts';
import { adaptToCorpus } from '../adapt.ts';
import type { Preset } from '../method.ts';
import { checkFit } from './fit.ts';
import { stepsAnEpoch, type SplitSettings } from './settings.ts';

const BOUNDED: Partial<SplitSettings> = {
  encoderLayers: 3,
  contentWidth: 64,
  maxLength: 28,
  clip: 1,
  pairWeight: 0.2,
  gapWeight: 3,
  styleNegativeWeight: 2,
  motivatorWeight: 2,
  adversaryWeight: 3,
  learningRate: 2e-4,
  headBoost: 20,
  wordBoost: 12,
};

export const PRESETS: Record<string, Preset<SplitSettings>> = {
  pretrained: {
    label: 'Pretrained',
    summary:
      'Fine-tunes a pretrained encoder (of MiniLM, the lowest three layers), with losses that are bounded.',
    settings: {
      ...BOUNDED,
      steps: 900,
      settlingShare: 0.3,
      settlingPairs: 384,
      discrepancyWeight: 1000,
    },
  },
  'pretrained-head': {
    label: 'Pretrained, head alone',
    summary: "Splits a pretrained encoder's vectors without changing it. Quick on any laptop.",
    settings: { ...BOUNDED, depth: 'head', steps: 1200 },
  },
  thesis: {
    label: 'Thesis',
    summary: "Dave's method as printed: BERT for 50 epochs. It takes a GPU and hours.",
    settings: {
      encoder: 'google-bert/bert-base-uncased',
      objective: 'literal',
      schedule: 'alternating',
      separateAdams: true,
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
      batchTokens: 768,
      maxLength: 128,
      negatives: 5,
      discriminatorRate: 1e-3,
      dropout: 0.1,
    },
  },
};

const THESIS_EPOCHS = 50;
/** Word pieces a word, and the two markers round a sentence. */
const tokensFor = (words: number): number => Math.ceil(1.25 * words) + 2;

export function adapt(settings: SplitSettings, corpus: Corpus): Partial<SplitSettings> {
  const adapted = adaptToCorpus({ ...settings, maxLength: 0 }, corpus);
  const maxLength = Math.max(settings.maxLength, tokensFor(adapted.maxLength));
  const changes = {
    maxLength,
    ...(settings.schedule === 'together' ? { steps: adapted.steps } : inEpochs(settings, corpus)),
    ...forEncoder({ ...settings, maxLength }),
  };
  return { ...changes, ...roomForTwoAdams({ ...settings, ...changes }) };
}

/** Two Adams over all of a base-size encoder outgrow a run file, so its lowest part holds still. */
function roomForTwoAdams(settings: SplitSettings): Partial<SplitSettings> {
  const config = ENCODERS.find(({ name }) => name === fullName(settings.encoder))?.config;
  if (!config || checkFit({ ...settings, separateAdams: false }, config).refusal) return {};
  return checkFit(settings, config).refusal?.changes ?? {};
}

function inEpochs(settings: SplitSettings, corpus: Corpus): Partial<SplitSettings> {
  const pairs = parallelGroups(sentencesIn(corpus, 'train')).length;
  const epochSteps = stepsAnEpoch(settings, pairs);
  return { epochSteps, steps: Math.min(10_000_000, THESIS_EPOCHS * epochSteps) };
}

/** The presets were tuned on MiniLM. Any other encoder is kept whole, and may be far larger. */
function forEncoder(settings: SplitSettings): Partial<SplitSettings> {
  const { encoder, depth, learningRate, batchTokens, maxLength } = settings;
  if (fullName(encoder) === MINILM) return {};
  if (depth === 'head') return { encoderLayers: 0 };
  const { limits } = likelyFamily(encoder);
  return {
    encoderLayers: 0,
    learningRate: Math.min(learningRate, 1e-4),
    batchTokens: Math.min(batchTokens, limits.batchTokens),
    maxLength: Math.min(maxLength, limits.maxLength),
  };
}
