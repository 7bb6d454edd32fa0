/** Turns a chart into what plotly draws. This is the one door, so all text is escaped here. */
import type { Data, Layout, LayoutAxis, PlotData, PlotMarker } from 'plotly.js';
import { markerOf } from '../theme/markers.ts';
import { resolveColour, scaleColours, type Theme } from '../theme/theme.ts';
import type { Axis, Chart, Series } from './chart.ts';

/** Plotly reads tags and entities in any label, `%{...}` in a template and `$...$` as TeX. */
const escape = (text: string): string =>
  text.replace(/[&<>%$]/g, (sign) => `&#${sign.charCodeAt(0)};`);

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

export function tracesOf(chart: Chart, { theme }: Look): Data[] {
  return chart.series.flatMap((series, index) => {
    const { name, x, y, text } = series;
    const hovertemplate = chart.y.bare
      ? '%{text}<extra></extra>'
      : `${text ? '%{text}: ' : ''}%{y:.3~f}`;
    const data = { name: escape(name), x, y, text: text?.map(escape), hovertemplate };
    const color = resolveColour(series.colour, theme);
    if (series.kind === 'line')
      return [...bandOf(series, color), { ...data, ...lineOf(series, color) }];

    const size = y.length > DENSE ? 6 : 11;
    const { symbol } = markerOf(series.marker ?? 0);
    const shading = chart.shade &&
      series.shades && {
        ...scaleOf(chart.shade, theme),
        color: series.shades,
        showscale: index === 0,
      };
    const marker = { color, opacity: 0.85, size, symbol, ...shading };
    return [{ ...data, mode: 'markers', cliponaxis: false, marker }];
  });
}

function bandOf({ x, low, high }: Series, fillcolor: string): Data[] {
  if (!low || !high) return [];
  const outline = { x: [...x, ...x.toReversed()], y: [...low, ...high.toReversed()] };
  const unlisted = { mode: 'none', hoverinfo: 'skip', showlegend: false } as const;
  return [{ ...outline, ...unlisted, fill: 'toself', fillcolor, opacity: 0.13 }];
}

function lineOf({ y, dash }: Series, color: string): Partial<PlotData> {
  const line = { color, width: y.length > DENSE ? 1.2 : 2, dash };
  return { mode: y.length > 1 ? 'lines' : 'markers', marker: { color }, line };
}

function scaleOf({ label, range }: NonNullable<Chart['shade']>, theme: Theme): Partial<PlotMarker> {
  return {
    cmin: range[0],
    cmax: range[1],
    colorscale: scaleColours(theme).map((stop, i): [number, string] => [i / 2, stop]),
    colorbar: { title: { text: escape(label), side: 'right' }, thickness: 12 },
  };
}

export function layoutOf(chart: Chart, look: Look): Partial<Layout> {
  const { theme, fontSize, exported } = look;
  const muted = resolveColour('muted', theme);
  const ink = resolveColour('ink', theme);
  const surface = resolveColour('surface', theme);
  const { l, r, t, b } = MARGIN;
  const rules = chart.rules ?? [];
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
    xaxis: { ...axisOf(chart.x, look), showgrid: false },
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
      y,
      yanchor: 'top',
      borderpad: 0,
      showarrow: false,
    })),
  };
}

function axisOf({ label, range, ticks, bare }: Axis, { theme }: Look): Partial<LayoutAxis> {
  return {
    title: { text: escape(label), standoff: 8 },
    ...(range && { range: [...range] }),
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
