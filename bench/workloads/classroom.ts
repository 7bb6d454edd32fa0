/** Both stages of the `classroom` preset, on a batch of the built-in corpus that has the usual length. */
import * as tf from '@tensorflow/tfjs';
import { startBackend } from '../../src/compute/backend.ts';
import { loadBuiltInCorpus } from '../../src/corpus/built-in.ts';
import { sentencesIn } from '../../src/corpus/corpus.ts';
import { cuesAt } from '../../src/methods/attentive/cues.ts';
import { resolveSettings } from '../../src/methods/presets.ts';
import type { AttentiveSettings } from '../../src/methods/attentive/settings.ts';
import { settingsSchema } from '../../src/methods/settings.ts';
import { range } from '../../src/support/arrays.ts';
import type { Example } from '../../src/models/batch.ts';
import { Random } from '../../src/support/random.ts';
import { Batches } from '../../src/text/batches.ts';
import { pairsOf, trainingExamples } from '../../src/models/recurrent/examples.ts';
import { END, START, UNKNOWN, Vocabulary } from '../../src/text/vocabulary.ts';

/** The model that every engine implements: the preset without its later refinements. */
const RACED: Partial<AttentiveSettings> = {
  contentSize: 64,
  styleSize: 8,
  adversaryWeight: 0.3,
  pairWeight: 1,
  partnerShare: 0.8,
  seesWords: false,
  unknownShare: 0,
  styleOfWords: false,
  ownStyleShare: 0,
};

export interface Table {
  shape: number[];
  data: number[];
}

/** A batch for an engine that wants every mask made beforehand. [batch, time], unless noted. */
export interface Prepared<Ids, Floats> {
  ids: { source: Ids; previous: Ids; target: Ids };
  masks: {
    present: Floats;
    real: Floats;
    writable: Floats;
    matches: Floats; // [batch, time, time]
    cues: Floats; // [batch, time, cues, time]
    styleSamples: Floats; // [batch, batch]
    styleMeans: Floats; // [batch, batch]
    labels: Floats; // [batch, 2]
    // Dropout, each [batch, time, size].
    keepSource: Floats;
    keepPrevious: Floats;
    keepSeen: Floats;
    keepBlend: Floats;
  };
}

export interface Classroom {
  name: 'classroom';
  settings: AttentiveSettings;
  spellings: string[];
  vocabularySize: number;
  pairs: Example[][];
  /** Unbraid and PyTorch draw and prepare their own in every step, on the clock. */
  prepared: Prepared<Table, Table>;
}

export async function classroom(): Promise<Classroom> {
  await startBackend('wasm', { threads: 1 });
  const corpus = await loadBuiltInCorpus();
  const settings = settingsSchema.parse(resolveSettings(corpus, 'classroom', RACED));
  const texts = sentencesIn(corpus, 'train').map(({ text }) => text);
  const vocabulary = Vocabulary.fromTexts(texts, settings.vocabularySize);
  const pairs = medianBatch(
    pairsOf(trainingExamples(corpus, vocabulary, settings.maxLength)),
    settings,
  );
  return {
    name: 'classroom',
    settings,
    spellings: vocabulary.spellings,
    vocabularySize: vocabulary.size,
    pairs,
    prepared: prepare(pairs, vocabulary, settings),
  };
}

function medianBatch(pairs: Example[][], { batchSize, seed }: AttentiveSettings): Example[][] {
  const longer = ([a, b]: Example[]): number => Math.max(a.ids.length, b.ids.length);
  const batches = new Batches(pairs, longer, { size: batchSize / 2, seed });
  const tokens = (batch: Example[][]): number => batch.flat().flatMap(({ ids }) => ids).length;
  const drawn = range(401).map(() => batches.next());
  return drawn.toSorted((a, b) => tokens(a) - tokens(b))[200];
}

function table(shape: number[], valueAt: (...place: number[]) => number | boolean): Table {
  const strides = [...tf.util.computeStrides(shape), 1];
  const placeOf = (i: number): number[] =>
    shape.map((n, axis) => Math.floor(i / strides[axis]) % n);
  const data = range(tf.util.sizeFromShape(shape)).map((i) => Number(valueAt(...placeOf(i))));
  return { shape, data };
}

function prepare(
  pairs: Example[][],
  vocabulary: Vocabulary,
  settings: AttentiveSettings,
): Classroom['prepared'] {
  const random = new Random(settings.seed);
  const rows = [0, 1].flatMap((member) => pairs.map((pair) => pair[member]));
  const wanted = rows.map((own, row) =>
    random.uniform() < settings.partnerShare ? rows[(row + pairs.length) % rows.length] : own,
  );
  const [sources, targets] = [rows, wanted].map((some) => some.map(({ ids }) => [...ids, END]));
  const samples = wanted.map(({ style }) =>
    random.sample(
      rows.filter((other) => other.style === style),
      10,
    ),
  );
  const [batch, time] = [rows.length, Math.max(...sources.map(({ length }) => length))];
  const grid = (valueAt: Parameters<typeof table>[1]): Table => table([batch, time], valueAt);
  const known = (id = END): number => vocabulary.known(id);
  const dropped = (): boolean => random.uniform() < settings.wordDropout;
  const { dropout, embeddingSize, hiddenSize, contentSize } = settings;
  const keep = (size: number): Table =>
    table([batch, time, size], () => random.uniform() >= dropout && 1 / (1 - dropout));
  const cues = cuesAt([batch, time, time], (row, place) => ({
    source: rows[row].ids,
    written: wanted[row].ids,
    place,
  }));
  return {
    ids: {
      source: grid((row, t) => known(sources[row][t])),
      previous: grid((row, t) => (t ? (dropped() ? UNKNOWN : known(targets[row][t - 1])) : START)),
      target: grid((row, t) => known(targets[row][t])),
    },
    masks: {
      present: grid((row, t) => t < sources[row].length),
      real: grid((row, t) => t < targets[row].length),
      writable: grid(
        (row, t) => targets[row][t] < vocabulary.size || !sources[row].includes(targets[row][t]),
      ),
      matches: table([batch, time, time], (row, t, j) => sources[row][j] === targets[row][t]),
      cues: { shape: cues.shape, data: Array.from(cues.dataSync()) },
      styleSamples: table([batch, batch], (row, j) => samples[row].includes(rows[j]) && 0.1),
      styleMeans: table([batch, batch], (i, j) => rows[i].style === rows[j].style && 2 / batch),
      labels: table([batch, 2], (row, style) => rows[row].style === style),
      keepSource: keep(embeddingSize),
      keepPrevious: keep(embeddingSize),
      keepSeen: keep(hiddenSize + contentSize),
      keepBlend: keep(hiddenSize),
    },
  };
}
