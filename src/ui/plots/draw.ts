/** Draws charts with plotly, on the page and as image files. */
import { remInPixels, type Theme } from '../theme/theme.ts';
import type { Chart } from './chart.ts';
import { layoutOf, tracesOf, type Look } from './traces.ts';
import type { Size } from './useSize.ts';

type Plotly = (typeof import('./plotly.ts'))['default'];

async function loadPlotly(): Promise<Plotly> {
  // Some of its dependencies read Node's `global` as they load.
  Object.assign(globalThis, { global: globalThis });
  return (await import('./plotly.ts')).default;
}

let lastTurn: Promise<unknown> = Promise.resolve();

/** Gives each drawing a task of its own, since several in one would hold up the page. */
function inTurn(draw: (plotly: Plotly) => unknown): Promise<unknown> {
  const turn = lastTurn.then(async () => {
    const plotly = await loadPlotly();
    await new Promise((resolve) => setTimeout(resolve));
    return draw(plotly);
  });
  lastTurn = turn.catch(() => undefined);
  return turn;
}

/** A drawing that is aborted before its turn is skipped, so a slow machine never falls behind. */
export async function drawChart(
  element: HTMLElement,
  { chart, theme, width, height }: Size & { chart: Chart; theme: Theme },
  signal: AbortSignal,
): Promise<void> {
  await inTurn((plotly) => {
    if (signal.aborted) return undefined;
    const look: Look = { theme, fontSize: 0.8 * remInPixels(), exported: false };
    const layout = { ...layoutOf(chart, look), width, height };
    return plotly.react(element, tracesOf(chart, look), layout, { displayModeBar: false });
  });
}

export function eraseChart(element: HTMLElement): void {
  // If plotly never loaded, there is nothing to erase.
  inTurn((plotly) => plotly.purge(element)).catch(() => undefined);
}

/** The chart with its title, legend and axes, on white. */
export async function chartImage(chart: Chart, format: 'png' | 'svg'): Promise<Blob> {
  const plotly = await loadPlotly();
  const look: Look = { theme: 'light', fontSize: 14, exported: true };
  const url = await plotly.toImage(
    { data: tracesOf(chart, look), layout: layoutOf(chart, look) },
    { format, width: 900, height: chart.y.bare ? 800 : 560, scale: format === 'png' ? 2 : 1 },
  );
  const body = url.slice(url.indexOf(',') + 1);
  if (format === 'svg') return new Blob([decodeURIComponent(body)], { type: 'image/svg+xml' });
  const bytes = Uint8Array.from(atob(body), (letter) => letter.charCodeAt(0));
  return new Blob([bytes], { type: 'image/png' });
}
