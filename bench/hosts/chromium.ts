/** Lanes that are workers in Chromium, each under a page of its own. */
import { type Browser, chromium } from '@playwright/test';
import { CHROMIUM_FLAGS, findChromium } from '../../scripts/browser.js';
import type { Host, Lane, Reply } from '../entry.ts';
import { installTransformers, serveSite } from './site.ts';

/** Unlike the tests, this takes a real GPU where there is one. */
export function launchChromium(): Promise<Browser> {
  const args = CHROMIUM_FLAGS.filter((flag) => !flag.startsWith('--use-webgpu-adapter'));
  return chromium.launch({ executablePath: findChromium(), args });
}

async function workerLane(browser: Browser, url: string): Promise<Lane> {
  const page = await browser.newPage();
  await page.goto(url);
  const worker = await page.evaluateHandle(
    () => new Worker('/workers/lane.ts', { type: 'module' }),
  );
  return {
    ask: (request) =>
      worker.evaluate(
        (lane, text) =>
          new Promise<Reply>((resolve) => {
            lane.onmessage = ({ data }) => resolve(data);
            lane.onerror = ({ message }) => resolve({ error: message ?? 'Its worker failed.' });
            lane.postMessage(JSON.parse(text));
          }),
        JSON.stringify(request),
      ),
    close: () => page.close(),
  };
}

export async function chromiumHost(): Promise<Host> {
  const [site, browser] = await Promise.all([serveSite(), launchChromium()]);
  return {
    name: `Chromium ${browser.version()}`,
    runs: ({ engine, backend }) => engine !== 'transformers.js' || backend === 'wasm',
    async openLane({ engine }) {
      if (engine === 'transformers.js') installTransformers();
      return workerLane(browser, site.url);
    },
    async close() {
      await browser.close();
      site.close();
    },
  };
}
