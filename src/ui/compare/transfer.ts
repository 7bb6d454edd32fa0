/** Scores of the variants' rewrites: how much style changed against how much content stayed. */
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { bothWays } from '../../evaluation/against-copying.ts';
import { compareReports, standingOf } from '../../evaluation/comparison.ts';
import { withSign } from '../../evaluation/report-rows.ts';
import type { Measured } from '../../math/intervals.ts';
import { TEXT_MEASURES, type TextMeasure } from '../../evaluation/measures.ts';
import type { Report, RewriteReport, TextScores } from '../../evaluation/report.ts';
import type { RunView } from '../../studio/state.ts';
import { studio } from '../../studio/studio.ts';
import { groupBy } from '../../support/arrays.ts';
import { InputError, messageOf } from '../../support/errors.ts';
import type { Progress, Watch } from '../../support/progress.ts';
import { listed, quoted } from '../../support/wording.ts';
import { capitalised, type Table } from '../kit/index.ts';
import type { Chart } from '../plots/chart.ts';
import { spreadOrNull, type SpreadTable } from './tables.ts';
import { furthest, type Spread, type Variant } from './variants.ts';

/** Held-out sentences rewritten for each run: enough for a share to within about 0.03. */
export const REWRITTEN = 1000;

type Scored = Pick<RewriteReport, 'overall' | 'judgeAccuracy' | 'wordVectors'> &
  /** Scores that an earlier release kept have neither. `ways` has the gain in BLEU there and back. */
  Partial<Pick<Report, 'resamples'> & { ways: { to: string; gain: Measured | null }[] }>;

export interface Scoring {
  /** The ones chosen to measure content preservation by; empty for none. */
  wordVectors: string;
  /** By run and word vectors. */
  reports: Record<string, Scored | undefined>;
}

/** Scoring takes minutes, so the results are kept from one visit to the next. */
export const useScored = create(
  persist((): Scoring => ({ wordVectors: '', reports: {} }), { name: 'unbraid.rewrite-scores' }),
);

const keyOf = ({ record }: RunView, wordVectors: string): string => `${record.id} ${wordVectors}`;

/** Only finished runs are scored, since only their weights hold still. */
function finishedOf(variant: Variant): RunView[] {
  return furthest(variant).flatMap(({ run, frame }) =>
    frame.step === run.record.settings.steps ? [run] : [],
  );
}

export function unscored(variants: Variant[], { reports, wordVectors }: Scoring): RunView[] {
  return variants.flatMap(finishedOf).filter((run) => !reports[keyOf(run, wordVectors)]);
}

async function scoreRun(run: RunView, wordVectors: string, watch: Watch): Promise<void> {
  const options = {
    limit: REWRITTEN,
    stepZero: false,
    extraProbes: false,
    rebuild: false,
    judge: true,
    wordVectors: wordVectors || null,
  };
  const { rewriting, resamples } = await studio.evaluate(run.record.id, options, watch);
  if (!rewriting) throw new InputError('It has no rewrites to score.');
  const { overall, judgeAccuracy } = rewriting;
  const kept = resamples
    .filter(({ of }) => of === 'rewrites')
    .map(({ scores: { bleu, transferStrength }, ...rest }) => ({
      ...rest,
      scores: { bleu, transferStrength },
    }));
  const ways = bothWays(rewriting).map(({ to, gain }) => ({ to, gain: gain.bleu }));
  const report = {
    overall,
    ways,
    judgeAccuracy,
    wordVectors: rewriting.wordVectors,
    resamples: kept,
  };
  useScored.setState(({ reports }) => ({
    reports: { ...reports, [keyOf(run, wordVectors)]: report },
  }));
}

/** A run that cannot be scored stops no other, and is named at the end. */
export async function scoreRewrites(
  runs: RunView[],
  wordVectors: string,
  { signal, onProgress }: Required<Watch>,
): Promise<void> {
  const failures: { name: string; cause: string }[] = [];
  for (const [index, run] of runs.entries()) {
    signal.throwIfAborted();
    const report = (progress: Progress): void =>
      onProgress({ ...progress, task: `Run ${index + 1} of ${runs.length}: ${progress.task}` });
    await scoreRun(run, wordVectors, { signal, onProgress: report }).catch((error: unknown) =>
      failures.push({ name: quoted(run.record.name), cause: messageOf(error) }),
    );
  }
  const messages = [...groupBy(failures, ({ cause }) => cause)].map(
    ([cause, alike]) => `${listed(alike.map(({ name }) => name))} could not be scored. ${cause}`,
  );
  if (messages.length > 0) throw new InputError(messages.join(' '));
}

export interface Transfer {
  chart: Chart;
  table: SpreadTable;
  gains: Table;
  /** The first run's, for the judge's accuracy and the floor of content preservation. */
  first: Scored;
}

/** Null until a run has been scored. */
export function transferOf(
  variants: Variant[],
  { reports, wordVectors }: Scoring,
): Transfer | null {
  const reportsOf = (variant: Variant): Scored[] =>
    finishedOf(variant).flatMap((run) => reports[keyOf(run, wordVectors)] ?? []);
  const known = variants.filter((variant) => reportsOf(variant).length > 0);
  if (known.length === 0) return null;

  const [first] = reportsOf(known[0]);
  const { copying, human } = first.overall;
  const oneCorpus = new Set(known.map(({ record }) => record.corpus.id)).size === 1;
  const baselines = [
    { name: 'Copying the source', marker: 0, scores: [copying] },
    { name: 'Human reference', marker: 1, scores: human ? [human] : [] },
  ].filter(({ scores }) => oneCorpus && scores.length > 0);
  const entries = [
    ...known.map((variant) => ({
      name: variant.name,
      colour: variant.look,
      marker: variant.look,
      scores: reportsOf(variant).map(({ overall }) => overall.model),
    })),
    ...baselines.map((baseline) => ({ ...baseline, colour: 'muted' as const })),
  ];

  const kept = wordVectors ? 'contentPreservation' : 'wordOverlap';
  const labelOf = (key: TextMeasure): string => capitalised(TEXT_MEASURES[key].name);
  const keptLabel = wordVectors ? labelOf(kept) : `${labelOf(kept)} with the source`;
  const strength = labelOf('transferStrength');
  const spread = (scores: TextScores[], key: TextMeasure): Spread | null =>
    spreadOrNull(scores.map((score) => score[key]?.value));
  return {
    first,
    gains: gainTable(known.map((variant) => ({ ...reportsOf(variant)[0], name: variant.name }))),
    chart: {
      title: `${strength} against ${TEXT_MEASURES[kept].name}`,
      x: { label: wordVectors ? `${keptLabel} (${wordVectors})` : keptLabel },
      y: { label: strength, range: [0, 1.02] },
      series: entries.map(({ scores, ...look }) => ({
        ...look,
        kind: 'points',
        x: scores.map((score) => score[kept]?.value ?? NaN),
        y: scores.map((score) => score.transferStrength?.value ?? NaN),
      })),
    },
    table: {
      title: 'Rewrite scores',
      columns: ['Variant', 'Seeds'],
      scores: [strength, keptLabel, labelOf('bleu')],
      rows: entries.map(({ name, colour, scores }) => ({
        cells: [name, colour === 'muted' ? null : scores.length],
        spreads: [spread(scores, 'transferStrength'), spread(scores, kept), spread(scores, 'bleu')],
      })),
    },
  };
}

/** Each run against copying and against the first, by paired bootstraps. */
function gainTable(runs: (Scored & { name: string })[]): Table {
  const targets = new Set(
    runs.flatMap(({ ways }) => (ways?.length ? ways.map(({ to }) => to) : [null])),
  );
  const columns = [
    { key: 'transferStrength' as const, to: null },
    ...[...targets].map((to) => ({ key: 'bleu' as const, to })),
  ];
  const cellOf = (key: TextMeasure, gain?: Measured | null): string | null =>
    gain ? `${withSign(gain, TEXT_MEASURES[key].digits)} ${standingOf(gain)}` : null;
  const [first] = runs;
  const rows = runs.flatMap((run) => {
    const differences = run === first ? [] : compareReports(run, first);
    const overCopying = columns.map(({ key, to }) =>
      cellOf(
        key,
        to === null ? run.overall.gain?.[key] : run.ways?.find((way) => way.to === to)?.gain,
      ),
    );
    const overFirst = columns.map(({ key, to }) =>
      cellOf(
        key,
        differences.find(
          ({ measure, direction }) => measure === key && (direction?.to ?? null) === to,
        )?.gain,
      ),
    );
    return [
      [run.name, 'copying', ...overCopying],
      [run.name, first.name, ...overFirst],
    ];
  });
  return {
    title: 'Gains of each variant’s first seed, by a paired bootstrap',
    columns: [
      'Variant',
      'Over',
      ...columns.map(
        ({ key, to }) => capitalised(TEXT_MEASURES[key].name) + (to === null ? '' : ` to ${to}`),
      ),
    ],
    rows: rows.filter((row) => row.slice(2).some(Boolean)),
  };
}
