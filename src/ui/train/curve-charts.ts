/** A run's history as charts. */
import type { Frame } from '../../evaluation/frame.ts';
import { ADVERSARY, scoreOf, SPACE_MEASURES, type Score } from '../../evaluation/measures.ts';
import type { Loss } from '../../methods/method.ts';
import { chunked } from '../../support/arrays.ts';
import type { LossPoint } from '../../storage/record.ts';
import type { Chart, Series } from '../plots/chart.ts';
import type { FixedAxis, LineChart } from '../plots/live/geometry.ts';

export type Scored = Pick<Frame, 'step' | 'scores'>;

/** A small plot of losses is a scribble with more points than this. */
const MOST_POINTS = 50;

const stepAxis = (steps: number): FixedAxis => ({ label: 'Step', range: [0, steps] });

/** No series at all for a score that the method lacks. */
function scoreSeries(
  frames: Scored[],
  look: Pick<Series, 'name' | 'colour' | 'dash'>,
  { read }: Score,
): Series[] {
  const points = frames.flatMap(({ step, scores }) => {
    const estimate = read(scores);
    return estimate ? [{ step, ...estimate }] : [];
  });
  if (points.length === 0) return [];
  const [x, y, low, high] = (['step', 'value', 'low', 'high'] as const).map((field) =>
    points.map((point) => point[field]),
  );
  return [{ ...look, kind: 'line', x, y, low, high }];
}

const STYLE = { name: 'style ↑', colour: 'accent' } as const;
const CONTENT = { name: 'content ↓', colour: 'ink' } as const;
const DOTTED = { name: ADVERSARY.name, colour: 'muted', dash: 'dot' } as const;

export function vMeasureChart(frames: Scored[], steps: number): LineChart {
  const series = [
    ...scoreSeries(frames, STYLE, scoreOf('style', 'vMeasure')),
    ...scoreSeries(frames, CONTENT, scoreOf('content', 'vMeasure')),
  ];
  const { name } = SPACE_MEASURES.vMeasure;
  const top = Math.max(0.5, ...series.flatMap(({ high }) => high ?? []));
  return {
    title: name,
    x: stepAxis(steps),
    y: { label: name, range: [-0.04 * top, 1.05 * top] },
    series,
  };
}

export function probeChart(frames: Scored[], steps: number): LineChart {
  const series = [
    ...scoreSeries(frames, STYLE, scoreOf('style', 'linearProbe')),
    ...scoreSeries(frames, CONTENT, scoreOf('content', 'linearProbe')),
    ...scoreSeries(frames, DOTTED, ADVERSARY),
  ];
  const chance = frames[0]?.scores.content.linearProbe.chance ?? 0.5;
  const bottom = Math.min(chance - 0.3 * (1 - chance), ...series.flatMap(({ y }) => y));
  return {
    title: 'Probe accuracy',
    x: stepAxis(steps),
    y: {
      label: 'Accuracy of a new linear probe',
      range: [bottom, 1.02],
      ticks: [chance, (chance + 1) / 2, 1],
    },
    series,
    rules: frames.length === 0 ? [] : [{ y: chance, label: 'chance' }],
  };
}

type LossChart = Chart & { x: FixedAxis };

export function lossChart(
  points: LossPoint[],
  losses: Pick<Loss, 'key' | 'label'>[],
  steps: number,
): LossChart {
  const labels = new Map(losses.map(({ key, label }) => [key, label]));
  const series = [...labels]
    .map(([key, name]) => ({ name, key, seen: points.filter((point) => key in point.losses) }))
    .filter(({ seen }) => seen.length > 0)
    .map(({ name, key, seen }, index): Series => ({
      name,
      kind: 'line',
      colour: index,
      x: seen.map((point) => point.step),
      y: seen.map((point) => point.losses[key]),
    }));
  return { title: 'Losses', x: stepAxis(steps), y: { label: 'Loss' }, series };
}

/** The means of neighbouring points. */
function smoothed(series: Series, steps: number): Series {
  const share = series.x.at(-1)! / steps;
  const size = Math.ceil(series.y.length / Math.max(MOST_POINTS / 5, MOST_POINTS * share));
  const means = (values: number[]): number[] =>
    chunked(values, size).map((chunk) => chunk.reduce((a, b) => a + b) / chunk.length);
  return { ...series, x: means(series.x), y: means(series.y) };
}

/** One series in the accent colour, with the others faint behind it, on an axis that fits it. */
export function highlighted(chart: LossChart, chosen: number): LineChart {
  const all = chart.series.map((series) => smoothed(series, chart.x.range[1]));
  const lit = all.at(chosen);
  if (!lit) return { ...chart, y: { ...chart.y, range: [0, 1] } };
  const [low, high] = [Math.min(0, ...lit.y), Math.max(0, ...lit.y)];
  const others = all.filter((series) => series !== lit);
  return {
    ...chart,
    y: { ...chart.y, range: [low, low + 1.05 * (high - low || 1)] },
    series: [
      ...others.map((series): Series => ({ ...series, colour: 'line' })),
      { ...lit, colour: 'accent' },
    ],
  };
}
