/** Runs that differ only in their seed are one variant, which has a mean and a spread. */
import { deviation, greatest, mean, sort } from 'd3-array';
import { numbered } from '../../engine/naming.ts';
import type { Frame } from '../../evaluation/frame.ts';
import { settingsOfMethod, settingValue, type Settings } from '../../methods/settings.ts';
import type { RunView } from '../../studio/state.ts';
import { groupBy } from '../../support/arrays.ts';
import type { RunRecord } from '../../storage/record.ts';

export interface Variant {
  name: string;
  /** Its colour and marker, which stay the same whichever variants are shown. */
  look: number;
  /** The first run's: its settings, the seed apart, are those of all. */
  record: RunRecord;
  /** One run a seed. */
  runs: RunView[];
  /** Of every run, repeats of a seed too. */
  ids: string[];
}

export interface Spread {
  mean: number;
  /** The sample standard deviation; null for a single value. */
  deviation: number | null;
  n: number;
}

/** The looks before this one stand for the two styles of the maps. */
const FIRST_LOOK = 2;

export function spreadOf(values: readonly number[]): Spread {
  return { mean: mean(values)!, deviation: deviation(values) ?? null, n: values.length };
}

export function variantsOf(runs: readonly RunView[]): Variant[] {
  const names: string[] = [];
  return [...groupBy(runs, ({ record }) => recipeOf(record)).values()].map((alike, index) => {
    // Of equally common names, the newest run's.
    const byName = groupBy(alike.toReversed(), ({ record }) => withoutSeed(record.name));
    const [commonest] = greatest(byName, ([, named]) => named.length)!;
    names.push(numbered(commonest, names));
    const seeds = groupBy(alike, ({ record }) => record.settings.seed);
    return {
      name: names[index],
      look: FIRST_LOOK + index,
      record: alike[0].record,
      // The same seed gives the same run, and counting it twice would shrink the spread.
      runs: [...seeds.values()].map((repeats) => greatest(repeats, ({ step }) => step)!),
      ids: alike.map(({ record }) => record.id),
    };
  });
}

export function withoutSeed(name: string): string {
  return name.replace(/, seed \d+$/, '');
}

type Recipe = { corpus: { id: string }; settings: Settings } & Partial<
  Pick<RunRecord, 'forkedFrom' | 'recorded' | 'ownLosses'>
>;

/**
 * The same for runs that differ in their seed alone. A fork spent its first steps under other
 * settings, and the recorded example is not the user's work, so neither repeats a fresh run.
 */
export function recipeOf(recipe: Recipe): string {
  const { corpus, settings, forkedFrom, recorded = false, ownLosses = [] } = recipe;
  const keys = settingsOfMethod(settings.method).filter((key) => key !== 'seed');
  const origin = forkedFrom && forkedFrom.step > 0 ? forkedFrom : null;
  const values = keys.map((key) => settingValue(settings, key));
  return JSON.stringify([corpus.id, origin, recorded, ownLosses, values]);
}

/** The runs that have come furthest, with their last frames: only like is averaged with like. */
export function furthest({ runs }: Variant): { run: RunView; frame: Frame }[] {
  const ends = runs.flatMap((run) => {
    const frame = run.history?.frames.at(-1);
    return frame ? [{ run, frame }] : [];
  });
  const step = Math.max(...ends.map(({ frame }) => frame.step));
  return ends.filter(({ frame }) => frame.step === step);
}

export type Reader = (frame: Frame, run: RunView) => number | undefined;

interface CurvePoint extends Spread {
  step: number;
  /** How many of the `n` runs have a frame at this step. */
  measured: number;
}

/** A score over time, across the furthest runs. Between two of its frames a run counts as a line. */
export function curveOf(variant: Variant, read: Reader): CurvePoint[] {
  const lines = furthest(variant).map(({ run }) =>
    run.history!.frames.flatMap((frame) => {
      const value = read(frame, run);
      return value === undefined ? [] : [{ step: frame.step, value }];
    }),
  );
  const steps = sort(new Set(lines.flat().map(({ step }) => step)));
  return steps.map((step) => ({
    step,
    measured: lines.flat().filter((point) => point.step === step).length,
    ...spreadOf(lines.flatMap((line) => valueAt(line, step))),
  }));
}

function valueAt(line: { step: number; value: number }[], step: number): number[] {
  const next = line.findIndex((point) => point.step >= step);
  if (line[next]?.step === step) return [line[next].value];
  if (next <= 0) return [];
  const [from, to] = [line[next - 1], line[next]];
  return [from.value + ((to.value - from.value) * (step - from.step)) / (to.step - from.step)];
}
