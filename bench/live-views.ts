/** What the live views cost a classroom run in the built page: its pace with them, and without. */
import { chromium, type Page } from '@playwright/test';
import { mkdtemp, rm } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CHROMIUM_FLAGS, findChromium } from '../scripts/browser.js';
import { trainToFile } from '../src/engine/on-disk.ts';
import { newRun } from '../src/engine/state.ts';
import { serveSite } from '../src/support/node/static-server.ts';
import { range } from '../src/support/arrays.ts';

const ROUNDS = 2;
const WARM_UP_STEPS = 40;
const TIMED_STEPS = Number(process.argv[2] ?? 1100);
/** The unwatched run must not end while nobody is looking. */
const ENDLESS = 10_000_000;

/** The moment at which the page first shows a step past this one, and that step. */
async function passing(page: Page, step: number): Promise<{ step: number; ms: number }> {
  const reading = await page.waitForFunction(
    (least) => {
      const text = document.querySelector('[data-testid=standing] strong')?.textContent ?? '';
      const shown = Number(text.replace(/\D/g, ''));
      return shown > least && { step: shown, ms: performance.now() };
    },
    step,
    { polling: 20 },
  );
  return (await reading.jsonValue()) as { step: number; ms: number };
}

/** Runs in the page. The trainer takes no frame until its last has been analysed, and none will be. */
function withholdSnapshots(): void {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message, options) {
    if (message?.name === 'analyse' && message.request.snapshot.step > 1) return;
    postMessage.call(this, message, options as StructuredSerializeOptions);
  };
}

/** Steps a second, and how long it timed. `awayMs` is spent on a still page, and without frames. */
async function time(file: string, awayMs?: number): Promise<{ pace: number; ms: number }> {
  const page = await browser.newPage({ serviceWorkers: 'block' });
  page.setDefaultTimeout(120_000);
  await page.addInitScript(() => localStorage.setItem('unbraid.backend', 'wasm'));
  if (awayMs) await page.addInitScript(withholdSnapshots);
  await page.goto(`http://localhost:${(server.address() as AddressInfo).port}/#/train`);
  await page.locator('.runs input[type=file]').setInputFiles(file);
  await page.locator('.run[data-selected]', { hasText: 'Classroom' }).waitFor();
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  const start = await passing(page, WARM_UP_STEPS);
  let last = start.step + TIMED_STEPS;
  if (awayMs) {
    await page.evaluate(() => (location.hash = '#/data'));
    await page.waitForTimeout(awayMs);
    await page.evaluate(() => (location.hash = '#/train'));
    last = (await passing(page, start.step)).step;
  }
  const end = await passing(page, last);
  await page.close();
  const ms = end.ms - start.ms;
  return { pace: (1000 * (end.step - start.step)) / ms, ms };
}

const folder = await mkdtemp(join(tmpdir(), 'unbraid-'));
const [watched, unwatched] = [join(folder, 'on.unbraid'), join(folder, 'off.unbraid')];
const firstStep = { until: 1, backend: 'wasm', threads: 1 } as const;
await trainToFile(await newRun({}), watched, firstStep);
await trainToFile(await newRun({ changes: { steps: ENDLESS } }), unwatched, firstStep);

const server = await serveSite({ folder: process.env.UNBRAID_SITE ?? 'dist/site', port: 0 });
const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
try {
  for (const _ of range(ROUNDS)) {
    const on = await time(watched);
    const off = await time(unwatched, on.ms);
    const share = Math.round((100 * on.pace) / off.pace);
    console.log(
      `steps a second: ${on.pace.toFixed(1)} with live views, ${off.pace.toFixed(1)} without (${share}%)`,
    );
  }
} finally {
  await browser.close();
  server.close();
  await rm(folder, { recursive: true });
}
