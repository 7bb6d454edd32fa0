/** Where the parts of a chart of lines fall in a box, in pixels. */
import { least, ticks } from 'd3-array';
import type { Axis, Chart, Series } from '../chart.ts';

export type FixedAxis = Axis & { range: [number, number] };

/** A chart of lines over numbers, whose axes do not follow the data. */
export interface LineChart extends Chart {
  x: FixedAxis;
  y: FixedAxis;
}

type Scale = (value: number) => number;

/** The least room between two ticks, in pixels. */
const TICK_GAP = { x: 70, y: 22 };
const MOST_TICKS = 4;

export function scaleOf({ range: [low, high] }: FixedAxis, from: number, to: number): Scale {
  return (value) => from + ((to - from) * (value - low)) / (high - low);
}

/** Round numbers, and as many as there is room for. */
export function ticksOf(axis: FixedAxis, name: 'x' | 'y', room: number): number[] {
  if (axis.ticks) return axis.ticks;
  const most = Math.max(2, Math.min(MOST_TICKS, 1 + Math.floor(room / TICK_GAP[name])));
  let wanted = most;
  while (wanted > 1 && ticks(...axis.range, wanted).length > most) wanted -= 0.5;
  return ticks(...axis.range, wanted);
}

function corners(xs: number[], ys: number[], x: Scale, y: Scale): string[] {
  return ys.flatMap((value, i) =>
    Number.isFinite(value) ? [`${x(xs[i]).toFixed(1)} ${y(value).toFixed(1)}`] : [],
  );
}

/** An SVG path. That of one point has no length, and its round cap shows it. */
export function linePath(series: Series, x: Scale, y: Scale): string {
  const all = corners(series.x, series.y, x, y);
  return all.length === 0 ? '' : `M${all.join('L')}h0`;
}

/** The outline of a series' intervals; empty if it has none. */
export function bandPath({ x: xs, low = [], high = [] }: Series, x: Scale, y: Scale): string {
  const all = [...corners(xs, low, x, y), ...corners(xs, high, x, y).toReversed()];
  return all.length === 0 ? '' : `M${all.join('L')}Z`;
}

interface Reading {
  x: number;
  values: { series: Series; y: number }[];
}

/** The points that lie nearest to an x, one of each series that has a point there. */
export function readingAt({ series }: Chart, near: number): Reading | undefined {
  const xs = series.flatMap((own) => own.x);
  const x = least(xs, (value) => Math.abs(value - near));
  if (x === undefined) return undefined;
  const values = series
    .filter((own) => own.x.includes(x))
    .map((own) => ({ series: own, y: own.y[own.x.indexOf(x)] }));
  return { x, values };
}
