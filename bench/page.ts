/**
 * What the built page costs: its first load, the longest task on its main thread through a whole
 * classroom run, and how often a paused map is worked out and redrawn.
 */
import { chromium, type Page } from '@playwright/test';
import type { AddressInfo } from 'node:net';
import { CHROMIUM_FLAGS, findChromium } from '../scripts/browser.js';
import { serveSite } from '../src/support/node/static-server.ts';
import { firstLoadBytes } from './first-load.ts';

const SETTLING_MS = 1500;

/** Times are in microseconds: `dur` by the clock, and `tdur` on the processor. */
interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  dur?: number;
  tdur?: number;
}

/** Runs in the page. Each status that the run takes is marked, and it resolves at the last. */
function markStatuses(): Promise<void> {
  return new Promise((resolve) => {
    new MutationObserver(([{ target }]) => {
      const { status } = (target as HTMLElement).dataset;
      performance.mark(status!);
      if (status === 'finished') resolve();
    }).observe(document.body, { subtree: true, attributeFilter: ['data-status'] });
  });
}

/** Every task of the page's thread that overlaps the time of training, and that time. */
async function tasksWhileTraining(page: Page): Promise<{ tasks: TraceEvent[]; ms: number }> {
  const browser = page.context().browser()!;
  await browser.startTracing(page, { categories: ['toplevel', 'blink.user_timing'] });
  await Promise.all([
    page.evaluate(markStatuses),
    page.getByRole('button', { name: 'Train a model' }).click(),
  ]);
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const [start, end] = ['training', 'finished'].map((mark) =>
    events.find(({ name }) => name === mark)!,
  );
  const tasks = events
    .filter(
      ({ name, pid, tid }) => name.endsWith('RunTask') && pid === start.pid && tid === start.tid,
    )
    .filter(({ ts, dur = 0 }) => ts + dur >= start.ts && ts <= end.ts);
  return { tasks, ms: (end.ts - start.ts) / 1000 };
}

/** Runs in the page. Each new layout from the analysis worker, and each repaint of the first map, is marked. */
function markRedraws(): void {
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...drawn: unknown[]) {
    if (this.canvas === document.querySelector('canvas')) performance.mark('repaint');
    Reflect.apply(putImageData, this, drawn);
  };
  const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, 'data')!;
  Object.defineProperty(MessageEvent.prototype, 'data', {
    get() {
      const data = get!.call(this);
      if (data?.name === 'refined') performance.mark('layout');
      return data;
    },
  });
}

async function redrawsWhilePaused(page: Page): Promise<{ layouts: number; repaints: number }> {
  await page.getByRole('button', { name: 'Reset' }).click();
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await page.getByRole('heading', { name: /Scores at step [1-9]/ }).waitFor();
  await page.evaluate(markRedraws);
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.waitForFunction(() => performance.getEntriesByName('layout').length > 0);
  await page.waitForTimeout(SETTLING_MS);
  const [layouts, repaints] = await page.evaluate((span) => {
    const [{ startTime: first }] = performance.getEntriesByName('layout');
    return ['layout', 'repaint'].map((name) => {
      const times = performance.getEntriesByName(name).map(({ startTime }) => startTime - first);
      return (1000 * times.filter((time) => time > 0 && time <= span).length) / span;
    });
  }, SETTLING_MS);
  return { layouts, repaints };
}

const server = await serveSite({ folder: process.env.UNBRAID_SITE ?? 'dist/site', port: 0 });
const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
try {
  const url = `http://localhost:${(server.address() as AddressInfo).port}/`;
  const first = await browser.newPage({ serviceWorkers: 'block' });
  const bytes = await firstLoadBytes(first, url);
  await first.close();

  const page = await browser.newPage({ serviceWorkers: 'block' });
  page.setDefaultTimeout(300_000);
  await page.goto(url);
  const { tasks, ms } = await tasksWhileTraining(page);
  const { layouts, repaints } = await redrawsWhilePaused(page);

  const longest = (time: 'dur' | 'tdur'): number =>
    tasks.reduce((most, task) => Math.max(most, task[time] ?? 0), 0) / 1000;
  const busy = tasks.reduce((sum, { tdur = 0 }) => sum + tdur / 1000, 0);
  const figures = {
    'first load until usable, kB gzipped (fonts follow)': bytes / 1000,
    'longest main-thread task while training, ms by the clock': longest('dur'),
    'the same, ms on the processor': longest('tdur'),
    'tasks of more than 50 ms': tasks.filter(({ dur = 0 }) => dur > 50_000).length,
    'seconds of training': ms / 1000,
    'main thread busy, % of one core': (100 * busy) / ms,
    'new layouts of both maps a second while paused': layouts,
    'repaints a second while paused': repaints,
  };
  for (const [name, value] of Object.entries(figures)) {
    console.log(`${value.toFixed(1).padStart(7)}  ${name}`);
  }
} finally {
  await browser.close();
  server.close();
}
