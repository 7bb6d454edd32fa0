/** How much the built page must download, gzipped, before its first screen works. */
import type { Page } from '@playwright/test';
import { gzipSync } from 'node:zlib';

/** These are never answered: whatever the page can do, it does without them. */
const LATER = /\/(plotly|trainer|bible)-|\.woff2/;

export async function firstLoadBytes(page: Page, url: string): Promise<number> {
  const context = page.context();
  let bytes = 0;
  await context.route('**/*', async (route) => {
    if (LATER.test(route.request().url())) return;
    const response = await route.fetch();
    const body = await response.body();
    bytes += gzipSync(body).length;
    await route.fulfill({ response });
  });
  await page.goto(url, { waitUntil: 'commit' });
  await page.getByRole('button', { name: 'Train a model', disabled: false }).waitFor();
  await page.getByLabel('Preset').and(page.locator(':enabled')).waitFor();
  const needed = bytes;
  await context.unrouteAll({ behavior: 'ignoreErrors' });
  return needed;
}
