/** Picks a folder on the Data page, and times it until the corpus is stored. */
import { readFileSync } from 'node:fs';
import { chromium, type CDPSession } from '@playwright/test';
import { findChromium } from '../scripts/browser.js';
import { serveSite } from '../src/support/node/static-server.ts';

const { UNBRAID_SITE = 'dist/site', UNBRAID_PORT = '7245' } = process.env;
(await serveSite({ folder: UNBRAID_SITE, port: Number(UNBRAID_PORT) })).unref();

/** Of the tab's process, which its workers share. Only Linux tells the peak of its memory. */
async function usageOf(session: CDPSession): Promise<{ seconds: number; peak: number | null }> {
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const [{ id, cpuTime }] = processInfo
    .filter(({ type }) => type === 'renderer')
    .toSorted((a, b) => b.cpuTime - a.cpuTime);
  const status = process.platform === 'linux' ? readFileSync(`/proc/${id}/status`, 'utf8') : '';
  const kilobytes = /VmHWM:\s*(\d+)/.exec(status)?.[1];
  return { seconds: cpuTime, peak: kilobytes ? Math.round(Number(kilobytes) / 1000) : null };
}

export async function measureInTab(folder: string): Promise<object> {
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const session = await browser.newBrowserCDPSession();
    const page = await browser.newPage({ serviceWorkers: 'block' });
    page.setDefaultTimeout(600_000);
    await page.goto(`http://localhost:${UNBRAID_PORT}/#/data`);
    await page.getByRole('button', { name: 'Choose a folder' }).waitFor();
    const result: Record<string, unknown> = {};
    const time = async (name: string, work: () => Promise<unknown>): Promise<void> => {
      const before = await usageOf(session);
      await work();
      result[`${name}, CPU s`] = Number(
        ((await usageOf(session)).seconds - before.seconds).toFixed(1),
      );
    };
    await time('read', async () => {
      await page.locator('input[webkitdirectory]').setInputFiles(folder);
      await page.getByRole('list', { name: 'As read', exact: true }).waitFor();
    });
    await time('check', () => page.getByRole('table', { name: 'Styles' }).waitFor());
    result.pairs = /[\d,]+/.exec(await page.getByText(/^in [\d,]+ groups/).innerText())?.[0];
    await time('store', async () => {
      await page.getByRole('button', { name: 'Add corpus' }).click();
      await page.getByRole('button', { name: 'Rename' }).waitFor();
    });
    return { ...result, 'peak MB': (await usageOf(session)).peak };
  } finally {
    await browser.close();
  }
}
