/** The JSON inside a run file, version 1. docs/formats.md describes it. */
import { z } from 'zod';
import type { Scores } from '../evaluation/frame.ts';
import { SPLITS, type Corpus } from '../corpus/corpus.ts';
import { settingsSchema } from '../methods/settings.ts';
import type { RunRecord } from './record.ts';
import { withAddedSettings } from './added-settings.ts';

export const FORMAT = 'unbraid-run';
export const VERSION = 1;

const count = z.number().int().nonnegative();
const word = z.number().int().min(0).max(0xffffffff);
/** JSON writes a figure that could not be computed as null. */
const figure = z.union([z.number(), z.null().transform(() => NaN)]);
const losses = z.record(z.string(), figure);
const columns = z.record(z.string(), z.string()).optional();

const record: z.ZodType<RunRecord> = z.object({
  id: z.string().min(1),
  name: z.string(),
  createdAt: count.max(8.64e15),
  preset: z.string(),
  settings: z.looseObject({}).transform(withAddedSettings).pipe(settingsSchema),
  corpus: z.object({
    id: z.string(),
    name: z.string(),
    styles: z.array(z.string()).min(1),
    paired: z.boolean(),
  }),
  forkedFrom: z.object({ id: z.string(), step: count }).nullable(),
  recorded: z.boolean(),
  ownLosses: z.array(z.string()).optional(),
});

const pin = z.object({
  commit: z.hash('sha1').nullable(),
  files: z.record(z.string(), z.int().nullable()),
});

/** What every version's manifest begins with. */
export const versionSchema = z.object({ format: z.literal(FORMAT), version: count.positive() });

export const manifestSchema = versionSchema.extend({
  run: record,
  step: count,
  random: z.tuple([word, word, word, word]),
  counters: z.record(z.string(), count),
  pins: z.record(z.string(), pin).optional(),
});

export const vocabularySchema = z.array(z.string());

const estimate = z.object({ value: figure, low: figure, high: figure, n: count, chance: figure });
const space = z.object({
  vMeasure: estimate,
  linearProbe: estimate,
  mlpProbe: estimate,
  mrr: estimate.nullable(),
  topTenth: estimate.nullable(),
  spread: figure,
});
const scores: z.ZodType<Scores> = z.object({
  style: space.nullable(),
  content: space,
  erasedContent: space.nullable(),
  adversary: estimate.nullable(),
});

/** A history, but for its maps, which are tensors. */
export const historySchema = z
  .object({
    sample: z.array(
      z.object({ text: z.string(), style: count, partner: count.nullable(), columns }),
    ),
    losses: z.array(z.object({ step: count, losses })),
    frames: z.array(
      z.object({
        step: count,
        losses,
        scores,
        rewrites: z.array(z.object({ sentence: count, to: count, text: z.string() })),
        strong: z.literal(true).optional(),
      }),
    ),
  })
  .refine(
    ({ sample, frames }) =>
      sample.every(({ partner }) => partner === null || partner < sample.length) &&
      frames.every(({ rewrites }) => rewrites.every(({ sentence }) => sentence < sample.length)),
    'it points to a sentence that is not in its sample',
  );

export const corpusSchema: z.ZodType<Corpus> = z
  .object({
    name: z.string(),
    styles: z.array(z.string()).min(1),
    sentences: z.array(
      z.object({
        text: z.string(),
        style: count,
        group: z.number().int().nullable(),
        split: z.enum(SPLITS),
        reference: z.literal(true).optional(),
        columns,
      }),
    ),
    source: z.object({ credit: z.string(), terms: z.string() }).optional(),
  })
  .refine(
    ({ styles, sentences }) => sentences.every(({ style }) => style < styles.length),
    'a sentence has a style that the corpus does not list',
  );
