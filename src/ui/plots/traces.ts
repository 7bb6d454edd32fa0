/** Turns a chart into what plotly draws. This is the one door, so all text is escaped here. */
import type { Data, Layout, LayoutAxis } from 'plotly.js';
import { markerOf } from '../theme/markers.ts';
import { resolveColour, scaleColours, type Theme } from '../theme/theme.ts';
import type { Axis, Chart, Series } from './chart.ts';
import { escapeForPlotly as escape } from './escape.ts';

export interface Look {
  theme: Theme;
  fontSize: number;
  /** An export has its title and legend, and a ground of its own. */
  exported: boolean;
}

/** In multiples of the font size. Axis titles widen them. */
const MARGIN = { l: 2.9, r: 1.3, t: 0.7, b: 1.7 };

/** Past this many points, lines are drawn thinner and markers smaller. */
const DENSE = 60;

export function tracesOf(chart: Chart, look: Look): Data[] {
  return chart.series.flatMap((series, index) => [
    ...bandOf(series, look.theme),
    traceOf(series, chart, look, index === 0),
  ]);
}

const escapeAll = (values: (number | string)[]): (number | string)[] =>
  values.map((value) => (typeof value === 'string' ? escape(value) : value));

function bandOf({ kind, x, low, high, colour }: Series, theme: Theme): Data[] {
  if (kind !== 'line' || !low || !high) return [];
  return [
    {
      x: escapeAll([...x, ...x.toReversed()]),
      y: [...low, ...high.toReversed()],
      mode: 'none',
      fill: 'toself',
      fillcolor: resolveColour(colour, theme),
      opacity: 0.13,
      hoverinfo: 'skip',
      showlegend: false,
    },
  ];
}

function traceOf(series: Series, chart: Chart, { theme }: Look, first: boolean): Data {
  const { kind, y, low, high, text, shades } = series;
  const color = resolveColour(series.colour, theme);
  const common = {
    name: escape(series.name),
    x: escapeAll(series.x),
    y,
    text: text?.map(escape),
    hovertemplate: chart.y.bare ? '%{text}<extra></extra>' : `${text ? '%{text}: ' : ''}%{y:.3~f}`,
  };
  if (kind === 'line') {
    const mode = y.length > 1 ? 'lines' : 'markers';
    return {
      ...common,
      mode,
      marker: { color },
      line: { color, width: y.length > DENSE ? 1.2 : 2, dash: series.dash },
    };
  }

  const error_y = low &&
    high && {
      type: 'data' as const,
      array: high.map((bound, point) => bound - y[point]),
      arrayminus: low.map((bound, point) => y[point] - bound),
      color: resolveColour('muted', theme),
      thickness: 1,
    };
  if (kind === 'bars') {
    return {
      ...common,
      ...(error_y && { error_y }),
      type: 'bar',
      marker: { color },
      textposition: 'none',
    };
  }

  const shading = shades &&
    chart.shade && {
      color: shades,
      cmin: chart.shade.range[0],
      cmax: chart.shade.range[1],
      colorscale: scaleColours(theme).map((stop, i): [number, string] => [i / 2, stop]),
      showscale: first,
      colorbar: {
        title: { text: escape(chart.shade.label), side: 'right' as const },
        thickness: 12,
      },
    };
  return {
    ...common,
    ...(error_y && { error_y }),
    mode: series.labelled ? 'text+markers' : 'markers',
    textposition: 'top center',
    cliponaxis: false,
    marker: {
      color,
      opacity: 0.85,
      size: y.length > DENSE ? 6 : 11,
      symbol: markerOf(series.marker ?? 0).symbol,
      ...shading,
    },
  };
}

export function layoutOf(chart: Chart, look: Look): Partial<Layout> {
  const { theme, fontSize, exported } = look;
  const muted = resolveColour('muted', theme);
  const ink = resolveColour('ink', theme);
  const surface = resolveColour('surface', theme);
  const { l, r, t, b } = MARGIN;
  const rules = chart.rules ?? [];
  const categories = chart.series.some((series) => typeof series.x[0] === 'string');
  return {
    ...(exported && {
      title: { text: escape(chart.title), x: 0.02, font: { color: ink, size: 1.3 * fontSize } },
    }),
    font: { family: "'Inter Variable', Arial, sans-serif", size: fontSize, color: muted },
    paper_bgcolor: exported ? surface : 'transparent',
    plot_bgcolor: exported ? surface : 'transparent',
    margin: { l: l * fontSize, r: r * fontSize, t: (exported ? 4 : t) * fontSize, b: b * fontSize },
    showlegend: exported,
    legend: { orientation: 'h', y: -0.16, yanchor: 'top' },
    dragmode: false,
    hovermode: chart.series.every(({ kind }) => kind === 'line') ? 'x' : 'closest',
    hoverlabel: { bgcolor: surface, bordercolor: muted, font: { color: ink, size: fontSize } },
    xaxis: { ...axisOf(chart.x, look), showgrid: false, ...(categories && { type: 'category' }) },
    yaxis: axisOf(chart.y, look),
    shapes: rules.map(({ y }) => ({
      type: 'line',
      xref: 'paper',
      x0: 0,
      x1: 1,
      y0: y,
      y1: y,
      layer: 'below',
      line: { color: resolveColour('line-strong', theme), width: 1, dash: 'dot' },
    })),
    annotations: rules.map(({ y, label }) => ({
      text: escape(label),
      xref: 'paper',
      x: 1,
      xanchor: 'right',
      y: chart.y.log ? Math.log10(y) : y,
      yanchor: 'top',
      borderpad: 0,
      showarrow: false,
    })),
  };
}

function axisOf({ label, range, log, ticks, bare }: Axis, { theme }: Look): Partial<LayoutAxis> {
  return {
    title: { text: escape(label), standoff: 8 },
    ...(range && { range: log ? range.map(Math.log10) : [...range] }),
    ...(log && { type: 'log', dtick: 1 }),
    ...(ticks && { tickvals: ticks, tickformat: '.2~f' }),
    ticks: 'outside',
    ticklen: 2,
    tickcolor: 'transparent',
    automargin: true,
    fixedrange: true,
    zeroline: false,
    showgrid: !bare,
    showticklabels: !bare,
    nticks: 7,
    gridcolor: resolveColour('line', theme),
  };
}
