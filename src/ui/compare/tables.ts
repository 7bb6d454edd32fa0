/** The comparison's tables, for a reader and for a spreadsheet. */
import { ADVERSARY, scoreOf, type Score } from '../../evaluation/measures.ts';
import {
  aboutSetting,
  SETTING_KEYS,
  settingsOfMethod,
  settingValue,
  type SettingKey,
} from '../../methods/settings.ts';
import { capitalised } from '../kit/format.ts';
import type { Cell, Table } from '../kit/index.ts';
import { furthest, spreadOf, type Spread, type Variant } from './variants.ts';

const COMPARED: Score[] = [
  ...(['linearProbe', 'vMeasure', 'mrr'] as const).map((key) => scoreOf('style', key)),
  ADVERSARY,
  ...(['linearProbe', 'mlpProbe', 'vMeasure', 'mrr'] as const).map((key) =>
    scoreOf('content', key),
  ),
];

export const nameOf = ({ space, name }: Score): string => `${capitalised(space)} space, ${name}`;

/** Rows that have cells in words and, after those, a mean and spread for each score. */
export interface SpreadTable {
  title: string;
  columns: string[];
  scores: string[];
  rows: { cells: Cell[]; spreads: (Spread | null)[] }[];
}

export const SPREAD_NOTE =
  'Mean ± standard deviation over the seeds that have come furthest, on held-out sentences. A gap smaller than the spread may be luck, and one seed has no spread to show.';

export function formatSpread(spread: Spread | null): string {
  if (!spread) return '–';
  const decimals = Math.abs(spread.mean) > 1 ? 1 : 3;
  const mean = spread.mean.toFixed(decimals);
  return spread.deviation === null ? mean : `${mean} ± ${spread.deviation.toFixed(decimals)}`;
}

export function readable({ title, columns, scores, rows }: SpreadTable): Table {
  return {
    title,
    columns: [...columns, ...scores],
    rows: rows.map(({ cells, spreads }) => [...cells, ...spreads.map(formatSpread)]),
  };
}

export function numeric({ title, columns, scores, rows }: SpreadTable): Table {
  return {
    title,
    columns: [...columns, ...scores.flatMap((name) => [`${name}: mean`, `${name}: deviation`])],
    rows: rows.map(({ cells, spreads }) => [
      ...cells,
      ...spreads.flatMap((spread) => [spread?.mean ?? null, spread?.deviation ?? null]),
    ]),
  };
}

/** Null unless every run has the score. */
export function spreadOrNull(values: readonly (number | undefined)[]): Spread | null {
  const known = values.filter((value) => value !== undefined);
  return known.length > 0 && known.length === values.length ? spreadOf(known) : null;
}

/** The measures that at least one of the variants has. */
export function measuresOf(variants: readonly Variant[]): Score[] {
  const ends = variants.flatMap(furthest);
  return COMPARED.filter(({ read }) => ends.some(({ frame }) => read(frame.scores)));
}

/** Null where the variants disagree, as on corpora with different numbers of styles. */
export function chanceOf(variants: readonly Variant[], { read }: Score): number | null {
  const chances = variants
    .flatMap(furthest)
    .flatMap(({ frame }) => read(frame.scores)?.chance ?? []);
  return Math.max(...chances) - Math.min(...chances) < 0.005 ? chances[0] : null;
}

export function finalScores(variants: readonly Variant[]): SpreadTable {
  const measures = measuresOf(variants);
  const rows = variants.map((variant) => {
    const ends = furthest(variant);
    return {
      cells: [variant.name, ends.length, ends[0]?.frame.step ?? null],
      spreads: measures.map(({ read }) =>
        spreadOrNull(ends.map(({ frame }) => read(frame.scores)?.value)),
      ),
    };
  });
  const chance = {
    cells: ['Chance', null, null],
    spreads: measures.map((measure) => spreadOrNull([chanceOf(variants, measure) ?? undefined])),
  };
  return {
    title: 'Final scores',
    columns: ['Variant', 'Seeds', 'Step'],
    scores: measures.map(nameOf),
    rows: [...rows, chance],
  };
}

const SETTINGS = SETTING_KEYS.filter((key) => key !== 'seed');

/** Null for a setting that the variant's method does not read. */
function settingOf({ record: { settings } }: Variant, key: SettingKey): Cell {
  if (!settingsOfMethod(settings.method).includes(key)) return null;
  const value = settingValue(settings, key);
  return typeof value === 'boolean' ? String(value) : value;
}

function valuesOf(variants: readonly Variant[], key: SettingKey): Set<Cell> {
  return new Set(variants.flatMap((variant) => settingOf(variant, key) ?? []));
}

/** A column for each thing that sets the variants apart, and no others. */
export function differences(variants: readonly Variant[]): Table {
  const columns = SETTINGS.filter((key) => valuesOf(variants, key).size > 1).map(
    (key): [string, (variant: Variant) => Cell] => [
      aboutSetting(key).label,
      (variant) => settingOf(variant, key),
    ],
  );
  if (variants.some(({ record }) => record.ownLosses)) {
    columns.unshift(['Added losses', ({ record }) => record.ownLosses?.join(', ') ?? null]);
  }
  if (variants.some(({ record }) => record.forkedFrom?.step)) {
    columns.unshift(['Forked at step', ({ record }) => record.forkedFrom?.step ?? null]);
  }
  if (new Set(variants.map(({ record }) => record.corpus.id)).size > 1) {
    columns.unshift(['Corpus', ({ record }) => record.corpus.name]);
  }
  return {
    title: 'What differs',
    columns: ['Variant', ...columns.map(([name]) => name)],
    rows: variants.map((variant) => [variant.name, ...columns.map(([, read]) => read(variant))]),
  };
}

/** All that a reader needs to train the same runs. */
export function allSettings(variants: readonly Variant[]): Table {
  const seedsOf = (variant: Variant): number[] =>
    furthest(variant).map(({ run }) => run.record.settings.seed);
  return {
    title: 'All settings',
    columns: ['Setting', ...variants.map(({ name }) => name)],
    rows: [
      ['Corpus', ...variants.map(({ record }) => record.corpus.name)],
      ['Seeds', ...variants.map((variant) => seedsOf(variant).join(', '))],
      ...SETTINGS.filter((key) => valuesOf(variants, key).size > 0).map((key) => [
        aboutSetting(key).label,
        ...variants.map((variant) => settingOf(variant, key)?.toString() ?? null),
      ]),
    ],
  };
}
