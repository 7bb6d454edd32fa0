/**
 * How long a run would take on this device, before its encoder is downloaded. Real steps are timed
 * on a stand-in of the same shape, with one layer and made-up weights, and then scaled.
 */
import * as tf from '@tensorflow/tfjs';
import type { Corpus } from '../../corpus/corpus.ts';
import type { Batch } from '../../models/batch.ts';
import type { Resources } from '../../models/model.ts';
import { describeEncoder } from '../../models/pretrained/catalogue.ts';
import { Encoder, type Depth } from '../../models/pretrained/encoder.ts';
import { familyOf } from '../../models/pretrained/families.ts';
import type { EncoderConfig } from '../../models/pretrained/family.ts';
import { readVectors } from '../../models/spaces.ts';
import { mean, range } from '../../support/arrays.ts';
import { yieldToEvents } from '../../support/progress.ts';
import { Random } from '../../support/random.ts';
import { mostTrainedWords, requireFit } from './fit.ts';
import { buildOn } from './model.ts';
import { trainingGroups } from './pairs.ts';
import { stepsAnEpoch, type SplitSettings } from './settings.ts';
import { depthOf } from './shape.ts';
import { firstSettlingStep, phasesAt, type Phase } from './training.ts';

/** The phases in which the encoder only runs forward. */
const RESTING: Phase[] = ['discriminator', 'settling'];
const MADE_UP_WORDS = 5;
const TIMED_TOKENS = 256;
const TIMED = { repeats: 8, milliseconds: 300 };
/** English has about four characters to a token, and a sentence has two markers. */
const tokensIn = (text: string): number => Math.ceil(text.length / 4) + 2;
/** Heaps' law. */
const distinctTokensIn = (tokens: number): number => Math.ceil(15 * Math.sqrt(tokens));

export async function estimateSeconds(
  settings: SplitSettings,
  corpus: Corpus,
  resources: Resources,
): Promise<number> {
  const { config } = await describeEncoder(settings.encoder, resources);
  requireFit(settings, config);

  const { pairs, rows, time } = usualBatch(settings, corpus, config);
  // Enough rows to keep the kernels as busy as a real batch does.
  const fewRows = Math.min(rows, 2 * Math.max(2, Math.floor(TIMED_TOKENS / time / 2)));
  const vocabulary = Math.min(mostTrainedWords(config), distinctTokensIn(2 * pairs * time));
  const measure = (depth: Depth, count: number, learning: boolean): Promise<number> => {
    const shape = { ...config, vocabulary: depth.frozen === 0 ? vocabulary : MADE_UP_WORDS };
    return secondsPerStep(settings, shape, depth, madeUpBatch(count, time), learning);
  };

  // The head, the losses and the embeddings; then what one layer adds, frozen and in training.
  const { frozen, stages } = depthOf(settings, config);
  const base = await measure({ frozen: Math.min(frozen, 1), stages: 1 }, rows, true);
  const bare = await measure({ frozen: 1, stages: 1 }, fewRows, true);
  const withLayer = frozen < stages ? await measure({ frozen: 1, stages: 2 }, fewRows, true) : 0;
  const layerTraining = (Math.max(0, withLayer - bare) * rows) / fewRows;
  const layerForward = ((await measure({ frozen: 2, stages: 2 }, fewRows, false)) * rows) / fewRows;

  const frozenLayers = Math.max(0, frozen - 1);
  const trainedLayers = stages - 1 - frozenLayers;
  const tuning = shareOfFineTuning(settings, stepsAnEpoch(settings, pairs));
  const tuningStep = base + trainedLayers * layerTraining;
  const step = tuning * tuningStep + (1 - tuning) * (bare + trainedLayers * layerForward);
  const encodingSteps = Math.min(settings.steps, Math.ceil((2 * pairs) / rows));
  const encoding = encodingSteps * frozenLayers * layerForward;
  const settling = settings.steps - firstSettlingStep(settings);
  if (settings.settlingPairs === 0 || settling === 0) return settings.steps * step + encoding;

  // The head settles on many pairs a step, and each of those is encoded once.
  const many = Math.max(2, Math.min(settings.settlingPairs, pairs));
  const settledBatches = (2 * Math.min(settling * many, pairs)) / rows;
  return (
    (settings.steps - settling) * tuningStep +
    encoding +
    settling * (await measure({ frozen: 1, stages: 1 }, 2 * many, true)) +
    settledBatches * (stages - 1) * layerForward
  );
}

function usualBatch(
  { maxLength, batchSize, batchTokens }: SplitSettings,
  corpus: Corpus,
  { maxTokens }: EncoderConfig,
): { pairs: number; rows: number; time: number } {
  const lengths = trainingGroups(corpus)
    .map((group) => Math.max(...group.map(({ text }) => tokensIn(text))))
    .filter((length) => length <= maxLength);
  const time = Math.min(Math.round(mean(lengths)) || maxLength, maxTokens);
  const pairs = Math.max(2, lengths.length);
  const rows = Math.min(batchSize, batchTokens / time, 2 * pairs);
  return { pairs, time, rows: 2 * Math.max(2, Math.floor(rows / 2)) };
}

function shareOfFineTuning(settings: SplitSettings, epochSteps: number): number {
  const steps = range(100).map((i) => Math.floor(((i + 0.5) * settings.steps) / 100));
  const tuning = steps.filter((step) => !RESTING.includes(phasesAt(step, settings, epochSteps)[0]));
  return tuning.length / steps.length;
}

function madeUpBatch(rows: number, time: number): Batch {
  const sentences = range(rows).map((row) => range(time).map((t) => (row * t) % MADE_UP_WORDS));
  return { sentences, styles: range(rows).map((row) => Number(row >= rows / 2)), paired: true };
}

async function secondsPerStep(
  settings: SplitSettings,
  config: EncoderConfig,
  depth: Depth,
  batch: Batch,
  learning: boolean,
): Promise<number> {
  const madeUp = (_: string, shape: number[]): Float32Array => {
    const values = new Float32Array(tf.util.sizeFromShape(shape));
    for (let i = 0; i < values.length; i++) values[i] = 0.01 * ((i % 7) - 3);
    return values;
  };
  const forward = await familyOf(config).loadForward();
  const encoder = new Encoder({ config, read: madeUp, forward }, depth);
  const context = { settings, styles: ['one', 'other'], random: new Random(0), saved: null };
  const { training, dispose } = buildOn(encoder, context);
  const { sentences } = batch;

  const step = async (): Promise<void> => {
    if (!learning) return void (await readVectors(() => encoder.pooled(sentences)));
    for (const phase of ['encoder', 'discriminator'] as const) {
      training.train(phase, 0, batch, (dropout) => encoder.pooled(sentences, dropout));
    }
    await training.log.read();
  };
  try {
    await step(); // The first also compiles shaders.
    await yieldToEvents();
    const start = performance.now();
    let repeats = 0;
    do await step();
    while (++repeats < TIMED.repeats && performance.now() - start < TIMED.milliseconds);
    return (performance.now() - start) / 1000 / repeats;
  } finally {
    dispose();
  }
}
