/** Runs that differ only in their seed are one variant, which has a mean and a spread. */
import type { Frame } from '../../evaluation/frame.ts';
import {
  SETTING_KEYS,
  settingsOfMethod,
  settingValue,
  type SettingKey,
  type Settings,
} from '../../methods/settings.ts';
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

export interface CurvePoint extends Spread {
  step: number;
}

/** The looks before this one stand for the two styles of the maps. */
const FIRST_LOOK = 2;

export function spreadOf(values: readonly number[]): Spread {
  const n = values.length;
  const mean = values.reduce((sum, value) => sum + value, 0) / n;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return { mean, deviation: n > 1 ? Math.sqrt(squares / (n - 1)) : null, n };
}

export function variantsOf(runs: readonly RunView[]): Variant[] {
  const uses = new Map<string, number>();
  return [...groupBy(runs, ({ record }) => recipeOf(record)).values()].map((alike, index) => {
    const { record } = alike[0];
    const name = commonestName(alike);
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    return {
      name: use === 1 ? name : `${name} (${use})`,
      look: FIRST_LOOK + index,
      record,
      runs: oneRunASeed(alike),
      ids: alike.map((run) => run.record.id),
    };
  });
}

export function withoutSeed(name: string): string {
  return name.replace(/, seed \d+$/, '');
}

/** Of equally common names, the newest run's. */
function commonestName(runs: RunView[]): string {
  const names = groupBy(runs, ({ record }) => withoutSeed(record.name));
  return [...names].toSorted(([, a], [, b]) => a.length - b.length).at(-1)![0];
}

type Recipe = { corpus: { id: string }; settings: Settings } & Partial<
  Pick<RunRecord, 'forkedFrom' | 'recorded'>
>;

/**
 * The same for runs that differ in their seed alone. A fork spent its first steps under other
 * settings, and the recorded example is not the user's work, so neither repeats a fresh run.
 */
export function recipeOf({ corpus, settings, forkedFrom, recorded = false }: Recipe): string {
  const keys = settingsOfMethod(settings.method).filter((key) => key !== 'seed');
  const origin = forkedFrom && forkedFrom.step > 0 ? forkedFrom : null;
  return JSON.stringify([
    corpus.id,
    origin,
    recorded,
    keys.map((key) => settingValue(settings, key)),
  ]);
}

/** The same seed gives the same run, and counting it twice would shrink the spread. */
function oneRunASeed(runs: RunView[]): RunView[] {
  return [...groupBy(runs, (run) => run.record.settings.seed).values()].map((repeats) =>
    repeats.reduce((furthest, run) => (run.step > furthest.step ? run : furthest)),
  );
}

/** The settings on which two of the variants that read them disagree. */
export function differingSettings(variants: readonly Variant[]): SettingKey[] {
  return SETTING_KEYS.filter((key) => {
    const values = variants
      .map(({ record }) => record.settings)
      .filter((settings) => settingsOfMethod(settings.method).includes(key))
      .map((settings) => settingValue(settings, key));
    return key !== 'seed' && new Set(values).size > 1;
  });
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

/** A score over time, across the furthest runs. Between two of its frames a run counts as a line. */
export function curveOf(variant: Variant, read: Reader): CurvePoint[] {
  const lines = furthest(variant).map(({ run }) =>
    run.history!.frames.flatMap((frame) => {
      const value = read(frame, run);
      return value === undefined ? [] : [{ step: frame.step, value }];
    }),
  );
  const steps = [...new Set(lines.flat().map(({ step }) => step))].toSorted((a, b) => a - b);
  return steps.map((step) => ({ step, ...spreadOf(lines.flatMap((line) => valueAt(line, step))) }));
}

function valueAt(line: { step: number; value: number }[], step: number): number[] {
  const next = line.findIndex((point) => point.step >= step);
  if (line[next]?.step === step) return [line[next].value];
  if (next <= 0) return [];
  const [from, to] = [line[next - 1], line[next]];
  return [from.value + ((to.value - from.value) * (step - from.step)) / (to.step - from.step)];
}
