/**
 * What the built page costs: its first load, the longest task on its main thread while the
 * classroom preset trains, and how often a paused map is worked out and redrawn.
 */
import { chromium, type Page } from '@playwright/test';
import type { AddressInfo } from 'node:net';
import { CHROMIUM_FLAGS, findChromium } from '../scripts/browser.js';
import { serveSite } from '../src/cli/server.ts';
import { firstLoadBytes } from './first-load.ts';

const TRAINING_MS = 30_000;
const SETTLING_MS = 1500;

/** Times are in microseconds: `dur` by the clock, and `tdur` on the processor. */
interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  dur?: number;
  tdur?: number;
  args: { name?: string };
}

async function tasksWhileTraining(page: Page): Promise<TraceEvent[]> {
  const browser = page.context().browser()!;
  await page.getByRole('button', { name: 'Train a model' }).click();
  await page.locator('.run[data-status=training]').waitFor();
  await browser.startTracing(page, { categories: ['toplevel', '__metadata'] });
  await page.waitForTimeout(TRAINING_MS);
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const threadOf = ({ pid, tid }: TraceEvent): string => `${pid} ${tid}`;
  const main = events.filter(({ args }) => args.name === 'CrRendererMain').map(threadOf);
  return events.filter((event) => event.name.endsWith('RunTask') && main.includes(threadOf(event)));
}

/** Runs in the page. Each new layout from the analyst, and each repaint of the first map, is marked. */
function markRedraws(): void {
  const { clearRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.clearRect = function (...area) {
    if (this.canvas === document.querySelector('canvas')) performance.mark('repaint');
    clearRect.apply(this, area);
  };
  const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, 'data')!;
  Object.defineProperty(MessageEvent.prototype, 'data', {
    get() {
      const data = get!.call(this);
      if (data?.type === 'maps') performance.mark('layout');
      return data;
    },
  });
}

async function redrawsWhilePaused(page: Page): Promise<{ layouts: number; repaints: number }> {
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
  const tasks = await tasksWhileTraining(page);
  const { layouts, repaints } = await redrawsWhilePaused(page);

  const longest = (time: 'dur' | 'tdur'): number =>
    tasks.reduce((most, task) => Math.max(most, task[time] ?? 0), 0) / 1000;
  const busy = tasks.reduce((sum, { tdur = 0 }) => sum + tdur / 1000, 0);
  const figures = {
    'first load until usable, kB gzipped (fonts follow)': bytes / 1000,
    'longest main-thread task while training, ms by the clock': longest('dur'),
    'the same, ms on the processor': longest('tdur'),
    'main thread busy, % of one core': (100 * busy) / TRAINING_MS,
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
