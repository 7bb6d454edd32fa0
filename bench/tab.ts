/** Plays a run file to its end in the built page, and gives the time and the tab's peak memory. Linux only. */
import { chromium } from '@playwright/test';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { CHROMIUM_FLAGS, findChromium } from '../scripts/browser.js';
import { nodeResources } from '../src/storage/node/resources.ts';
import { serveSite } from '../src/support/node/static-server.ts';

const HUB = /^\/hub\/([^/]+\/[^/]+)\/resolve\/[^/]+\/(.+)$/;

const server = await serveSite({ folder: 'dist/site', port: 0 });
const url = `http://localhost:${(server.address() as AddressInfo).port}`;
// Models come from the command line's cache, so that the line's speed does not count.
const [site] = server.listeners('request') as RequestListener[];
server.removeAllListeners('request').on('request', async (request, response) => {
  const [, model, file] = HUB.exec(request.url!) ?? [];
  if (!model) return site(request, response);
  const bytes = await nodeResources().modelFile(model, file);
  const headers = { 'Access-Control-Allow-Origin': '*', 'Content-Length': bytes?.length ?? 0 };
  return response.writeHead(bytes ? 200 : 404, headers).end(bytes);
});

const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
const page = await browser.newPage({ serviceWorkers: 'block' });
page.setDefaultTimeout(0);
await page.context().route('https://huggingface.co/**', (route) => {
  const location = `${url}/hub${new URL(route.request().url()).pathname}`;
  return route.fulfill({ status: 302, headers: { location, 'Access-Control-Allow-Origin': '*' } });
});
await page.addInitScript(() => localStorage.setItem('unbraid.backend', 'wasm'));
await page.goto(url);
await page.locator('.runs input[type=file]').setInputFiles(process.argv[2]);
const start = performance.now();
await page.getByRole('button', { name: 'Play', exact: true }).click();
const ended = page.locator('.run:is([data-status=finished], [data-status=failed])');
const status = await ended.getAttribute('data-status');
const seconds = (performance.now() - start) / 1000;

const { processInfo } = await (
  await browser.newBrowserCDPSession()
).send('SystemInfo.getProcessInfo');
const peaks = processInfo
  .filter(({ type }) => type === 'renderer')
  .map(({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))![1]));
console.log(
  `${status} after ${seconds.toFixed(0)} s, with a peak of ${((1024 * Math.max(...peaks)) / 1e9).toFixed(2)} GB`,
);
await browser.close();
await once(server.close(), 'close');
