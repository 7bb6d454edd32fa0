/** The built site on other hosts and in other browsers. */
import { writeFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { findOnPath } from '../../scripts/browser.js';
import { serveSite } from '../../src/support/node/static-server.ts';
import {
  expectTrainingPast,
  newestCheckpoint,
  notices,
  pause,
  stored,
  visit,
} from '../support/studio.ts';
import { tinyRunFile } from '../support/tiny-run.ts';

test('under a sub-path, with no headers and so no shared memory, one click trains', async ({
  page,
}) => {
  const folder = process.env.UNBRAID_SITE ?? 'dist/site';
  const server = await serveSite({ folder, port: 0, headers: {}, base: '/course/unbraid/' });
  const failures = [];
  page.context().on('response', (response) => response.ok() || failures.push(response.url()));
  try {
    await visit(page, { url: `http://localhost:${server.address().port}/course/unbraid/` });
    await page.getByRole('button', { name: 'Train a model' }).click();
    await expectTrainingPast(page, 1);
    await pause(page);
    await expect(page.locator('.machine')).toContainText(
      'one thread (the page is not cross-origin isolated)',
    );
    await expect.poll(async () => (await stored(page, 'frames')).length).toBeGreaterThan(0);
    await expect(notices(page)).toBeEmpty();
    expect(failures).toEqual([]);
  } finally {
    server.closeAllConnections();
    server.close();
  }
});

// Playwright drives only a Firefox of its own making.
test('in Firefox a run trains, and goes on after a reload', async ({ baseURL }, testInfo) => {
  const executablePath = findOnPath(['firefox', 'firefox-esr']);
  test.skip(!executablePath, 'There is no Firefox on PATH.');
  const file = testInfo.outputPath('tiny.unbraid');
  await writeFile(file, await tinyRunFile({ steps: 12, learningRate: 0.02 }));
  const defaultViewport = { width: 1280, height: 720 };
  const options = { executablePath, defaultViewport, timeout: 0 };
  const browser = await puppeteer.launch({ browser: 'firefox', ...options });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(testInfo.timeout);
    const press = (name) => page.locator(`.transport ::-p-text(${name})`).click();
    const textOf = (selector) => page.$eval(selector, (element) => element.textContent);
    const expectStep = (step) =>
      page.waitForSelector(`[data-testid=standing] ::-p-text(Step ${step})`);

    await page.goto(`${baseURL}#/train`);
    await (await page.waitForSelector('.runs input[type=file]')).uploadFile(file);
    await press('Step');
    await expect.poll(async () => (await newestCheckpoint(page)).step).toBe(1);
    await page.reload();
    await expectStep(1);
    await press('Play');
    await page.waitForSelector('.run[data-status=finished]');

    const [{ losses }] = await stored(page, 'histories');
    expect(losses.at(-1).losses.reconstruction).toBeLessThan(0.7 * losses[0].losses.reconstruction);
    await expect.poll(async () => (await stored(page, 'frames')).at(-1).step).toBe(12);
    expect(await textOf('.machine')).toMatch(/WebAssembly|WebGPU/);
    // The service worker may or may not have finished by now. Nothing else has cause to speak.
    expect(await textOf('.notices')).toMatch(/^(Unbraid is stored .* works offline\.)?$/);
  } finally {
    await browser.close();
  }
});
