/** A chart as plain data. The plot, its legend, its table twin and its exports all come from it. */
import type { Cell, Table } from '../kit/index.ts';
import type { Colour } from '../theme/theme.ts';

export interface Axis {
  label: string;
  range?: [number, number];
  /** Where the grid lines go, if not at round numbers. */
  ticks?: number[];
  /** No ticks or grid, for an axis whose numbers mean nothing, as on a t-SNE map. */
  bare?: boolean;
}

export interface Series {
  name: string;
  kind: 'line' | 'points';
  x: number[];
  y: number[];
  colour: Colour;
  /** For points: the style whose shape they take. */
  marker?: number;
  dash?: 'dash' | 'dot';
  /** For a line: a band round each y. */
  low?: number[];
  high?: number[];
  /** A label for each point, shown on hover. */
  text?: string[];
  /** For points: a quantity that colours them, on the chart's `shade` scale. */
  shades?: number[];
  /** More to say of each point, by the name of its column in the table. */
  columns?: Record<string, Cell[]>;
}

/** Every string is plain text, whoever wrote it. */
export interface Chart {
  title: string;
  x: Axis;
  y: Axis;
  series: Series[];
  /** Horizontal lines that a series is judged against, such as chance. */
  rules?: { y: number; label: string }[];
  /** The columns of its table that quote a corpus. */
  textColumns?: string[];
  shade?: { label: string; range: [number, number] };
}

/** A row a point. */
export function tableOf({ title, x, y, series, shade, textColumns = [] }: Chart): Table {
  const columns: [string, (series: Series, point: number) => Cell | undefined][] = [
    ['Series', (s) => s.name],
    ['Text', (s, point) => s.text?.[point]],
    [x.label, (s, point) => s.x[point]],
    [y.label, (s, point) => s.y[point]],
    ['Low', (s, point) => s.low?.[point]],
    ['High', (s, point) => s.high?.[point]],
    [shade?.label ?? '', (s, point) => s.shades?.[point]],
  ];
  for (const name of new Set(series.flatMap((s) => Object.keys(s.columns ?? {})))) {
    columns.push([name, (s, point) => s.columns?.[name]?.[point]]);
  }
  const used = columns.filter(([, read]) => series.some((s) => read(s, 0) !== undefined));
  return {
    title,
    columns: used.map(([name]) => name),
    textColumns,
    rows: series.flatMap((s) => s.y.map((_, point) => used.map(([, at]) => at(s, point) ?? null))),
  };
}
