/** Says how much memory a run needs, and refuses one that a browser tab cannot hold. */
import { range } from '../../support/arrays.ts';
import { InputError } from '../../support/errors.ts';
import { familyOf, stageSize } from '../../models/pretrained/families.ts';
import type { EncoderConfig } from '../../models/pretrained/family.ts';
import { FILE_LIMIT, gib, MEMORY_LIMIT, MOMENTS_LIMIT } from '../../models/limits.ts';
import type { Fit } from '../method.ts';
import { bundlesOf, cachesStates, depthOf } from './shape.ts';
import type { SplitSettings } from './settings.ts';

const MIB = 2 ** 20;
/** The largest buffer that every WebGPU device can bind. */
const BUFFER_LIMIT = 128 * MIB;
/** Past this, what the frozen layers give is computed again each time. */
export const CACHE_LIMIT = 768 * MIB;

/** The losses set every sentence of a settling step against every other, at about this cost each. */
const SETTLING_FLOATS = 75;

/** How many word embeddings may train: as many as one GPU buffer holds. */
export function mostTrainedWords({ vocabulary, width }: EncoderConfig): number {
  return Math.min(vocabulary, Math.floor(BUFFER_LIMIT / (4 * width)));
}

export function checkFit(settings: SplitSettings, config: EncoderConfig): Fit<SplitSettings> {
  const needs = needsOf(settings, config);
  const { memoryBytes, checkpointBytes } = needs;
  const cacheBytes = cachesStates(depthOf(settings, config)) ? CACHE_LIMIT : 0;
  const fit = { memoryBytes, cacheBytes, checkpointBytes };
  const cause = obstacle(needs);
  if (!cause) return { ...fit, refusal: null };

  const changes = smallerRuns(settings, config).find(
    (smaller) => !obstacle(needsOf({ ...settings, ...smaller }, config)),
  );
  const remedy = changes
    ? `This fits: ${Object.entries(changes)
        .map((change) => change.join('='))
        .join(', ')}.`
    : 'Choose a smaller encoder.';
  const text = `${settings.encoder} cannot train with these settings: ${cause}. ${remedy}`;
  return { ...fit, refusal: { text, changes: changes ?? {} } };
}

export function requireFit(settings: SplitSettings, config: EncoderConfig): void {
  const { refusal } = checkFit(settings, config);
  if (refusal) throw new InputError(refusal.text);
}

interface Needs {
  memoryBytes: number;
  checkpointBytes: number;
  momentBytes: number;
  largestBuffer: number;
  fileBytes: number;
}

function needsOf(settings: SplitSettings, config: EncoderConfig): Needs {
  const { width, innerWidth, heads, vocabulary, layers } = config;
  const { frozen, stages } = depthOf(settings, config);
  const weightsIn = (from: number, to: number): number =>
    range(to - from).reduce((sum, i) => sum + stageSize(config, from + i), 0);
  const [style, content] = [settings.styleWidth, settings.contentWidth];
  const head = width * Math.max(width, style + content);
  const untrainedWords = frozen === 0 ? (vocabulary - mostTrainedWords(config)) * width : 0;
  const trained = weightsIn(frozen, stages) - untrainedWords + head;

  const time = Math.min(settings.maxLength, config.maxTokens);
  // A batch always has two pairs, or one in each bundle, however long.
  const tokens = Math.max(
    2 * Math.max(2, bundlesOf(settings)) * time,
    Math.min(settings.batchTokens, settings.batchSize * time),
  );
  const drops = settings.dropout > 0;
  const layerFloats = familyOf(config).layerFloats(config, { tokens, time, drops });
  const activations = layerFloats * Math.max(1, stages - Math.max(frozen, 1));

  const settling =
    settings.depth === 'head' ? 0 : SETTLING_FLOATS * (2 * settings.settlingPairs) ** 2;

  // A weight that trains brings a gradient, and two moments for each Adam.
  const moments = (settings.separateAdams ? 4 : 2) * trained;
  return {
    memoryBytes: 4 * (weightsIn(0, frozen) + 2 * trained + moments + activations + settling),
    checkpointBytes: 4 * (trained + moments),
    momentBytes: 4 * moments,
    largestBuffer: 4 * tokens * Math.max(innerWidth, 2 * heads * time),
    fileBytes: 4 * weightsIn(0, 1 + layers),
  };
}

function obstacle({
  memoryBytes,
  checkpointBytes,
  momentBytes,
  largestBuffer,
  fileBytes,
}: Needs): string | null {
  if (fileBytes > MEMORY_LIMIT) return `its weights alone are ${gib(fileBytes)}`;
  if (memoryBytes > MEMORY_LIMIT) {
    return `a step needs about ${gib(memoryBytes)} of memory, and a tab has ${gib(MEMORY_LIMIT)} to give`;
  }
  if (largestBuffer > BUFFER_LIMIT) {
    return `it needs a buffer of ${Math.ceil(largestBuffer / MIB)} MiB, and GPUs promise ${BUFFER_LIMIT / MIB}`;
  }
  if (checkpointBytes > FILE_LIMIT) {
    return `a checkpoint would be ${gib(checkpointBytes)}, and a tab can write ${gib(FILE_LIMIT)}`;
  }
  if (momentBytes > MOMENTS_LIMIT) {
    return `Adam's moments would be ${gib(momentBytes)}, and a run file holds ${gib(MOMENTS_LIMIT)}`;
  }
  return null;
}

/** In order of what they give up: tokens a batch, then depth, then sentence length. */
function smallerRuns(settings: SplitSettings, config: EncoderConfig): Partial<SplitSettings>[] {
  const { frozen, stages } = depthOf(settings, config);
  const layers = stages - Math.max(frozen, 1);
  const lengths = [{}, ...(settings.maxLength > 64 ? [{ maxLength: 64 }] : [])];
  const depths: Partial<SplitSettings>[] = [
    {},
    ...range(layers).map((fewer) => ({ depth: 'top' as const, topLayers: layers - fewer })),
    { depth: 'head' },
  ];
  const batches = [2048, 1024, 768, 512, 384]
    .filter((tokens) => tokens < settings.batchTokens)
    .map((batchTokens) => ({ batchTokens }));
  return lengths.flatMap((length) =>
    depths.flatMap((depth) => [{}, ...batches].map((batch) => ({ ...depth, ...batch, ...length }))),
  );
}
