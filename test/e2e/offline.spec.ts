// Here the site lies under a sub-path of a host that sets no headers, as on most static hosts.
import { appendFile, cp } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { serveSite } from '../../src/support/node/static-server.ts';
import { button, openPage } from '../support/pages.ts';
import {
  addTinyRun,
  ENDLESS,
  expectStatus,
  expectTrainingPast,
  notices,
  play,
  selectedRun,
  shownStep,
  visit,
  workerNamed,
} from '../support/studio.ts';

const SUB_PATH = '/courses/nlp/';

function stop(server) {
  server.close();
  server.closeAllConnections();
}

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async host({}, provide, testInfo) {
    const folder = testInfo.outputPath('site');
    await cp(process.env.UNBRAID_SITE ?? 'dist/site', folder, { recursive: true });
    const server = await serveSite({ folder, port: 0, headers: {}, base: SUB_PATH });
    await provide({ folder, server, url: `http://127.0.0.1:${server.address().port}${SUB_PATH}` });
    stop(server);
  },
});

test('the policy holds in the page and in its workers', async ({ page, context, host }) => {
  const heard = [];
  const elsewhere = createServer(({ url }, response) => {
    heard.push(url);
    response.writeHead(200, { 'Access-Control-Allow-Origin': '*' }).end();
  });
  await new Promise((resolve) => elsewhere.listen(0, '127.0.0.1', resolve));
  const address = `http://127.0.0.1:${elsewhere.address().port}`;
  const reaches = (place, path) =>
    place.evaluate(
      (url) =>
        fetch(url).then(
          () => true,
          () => false,
        ),
      address + path,
    );

  try {
    const unconfined = await context.newPage();
    await unconfined.goto(`${host.url}icon.svg`);
    expect(await reaches(unconfined, '/control')).toBe(true);
    await unconfined.close();

    await visit(page, { url: host.url });
    await addTinyRun(page, { steps: 5 });
    await play(page);
    await expectStatus(page, 'finished');
    expect(await reaches(page, '/page')).toBe(false);
    for (const name of ['trainer', 'storage', 'analysis']) {
      expect(await reaches(await workerNamed(page, name), `/${name}`), name).toBe(false);
    }
    expect(heard).toEqual(['/control']);
  } finally {
    stop(elsewhere);
  }
});

test.describe('with its service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  async function visitOnce(page, { url }) {
    await visit(page, { url });
    await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
  }

  test('after one visit it works with the host gone: example, training and Learn', async ({
    page: first,
    context,
    host,
  }) => {
    await visitOnce(first, host);
    await first.close();
    stop(host.server);

    const page = await context.newPage();
    const failed = [];
    context.on('requestfailed', (request) => failed.push(request.url()));
    await visit(page, { url: host.url });
    // The service worker supplies the headers that threads need.
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
    await button(page, 'Open the recorded example').click();
    await expect(selectedRun(page)).toContainText('recorded');
    await page.getByRole('tab', { name: 'Model' }).click();
    await expect(page.locator('.model math').first()).toBeAttached();

    await page.getByLabel('Steps', { exact: true }).fill('2');
    await button(page, 'Start a new run').click();
    await expect(page.locator('.run[data-status=finished]')).toHaveCount(2);
    await openPage(page, 'Compare');
    await expect(page.getByRole('region', { name: 'Maps of Example' })).toContainText(
      /[a-z]+ [a-z]+.*as (early|modern)\w+ \w+/,
    );
    await expect(page.locator('.main-svg').first()).toBeVisible();
    await openPage(page, 'Learn');
    await expect(page.getByRole('heading', { name: 'The idea' })).toBeVisible();
    expect(failed).toEqual([]);
  });

  test('a new version waits, and the run goes on', async ({ page, host }) => {
    await visitOnce(page, host);
    await addTinyRun(page, { steps: ENDLESS });
    await play(page);
    await page.evaluate(() => (window.firstController = navigator.serviceWorker.controller));

    await appendFile(join(host.folder, 'offline.js'), '\n// The next release.\n');
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect(notices(page)).toContainText('A new version is ready');
    await expectTrainingPast(page, await shownStep(page));
    expect(
      await page.evaluate(async () => ({
        same: window.firstController === navigator.serviceWorker.controller,
        next: (await navigator.serviceWorker.ready).waiting.state,
      })),
    ).toEqual({ same: true, next: 'installed' });
  });
});
