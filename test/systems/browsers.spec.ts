/** The built site in Firefox, with WebGPU on Mesa's lavapipe, and in WebKitGTK. */
import { readdirSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { findOnPath } from '../../scripts/browser.js';
import { newestCheckpoint, stored } from '../support/studio.ts';
import { tinyRunFile } from '../support/tiny-run.ts';
import { launchWebKit } from '../support/webkit.ts';

const VULKAN_DRIVERS = '/usr/share/vulkan/icd.d';

// Playwright drives only a Firefox of its own making.
async function launchFirefox() {
  const lavapipe = readdirSync(VULKAN_DRIVERS).find((name) => name.startsWith('lvp'));
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findOnPath(['firefox', 'firefox-esr']),
    defaultViewport: { width: 1280, height: 720 },
    timeout: 0,
    env: { ...process.env, VK_ICD_FILENAMES: `${VULKAN_DRIVERS}/${lavapipe}` },
    extraPrefsFirefox: {
      'dom.webgpu.enabled': true,
      'dom.webgpu.workers.enabled': true,
      'gfx.webgpu.ignore-blocklist': true,
    },
  });
  return { page: await browser.newPage(), close: () => browser.close() };
}

const textOf = (page, selector) =>
  page.evaluate((wanted) => {
    const element = document.querySelector(wanted);
    return element?.value || element?.textContent || '';
  }, selector);

/** Waits for a control with these words, and presses it. */
function press(page, selector, words = '') {
  const tryOnce = ([wanted, text]) => {
    const controls = [...document.querySelectorAll(wanted)];
    const control = controls.find((one) => one.textContent.includes(text) && !one.disabled);
    control?.click();
    return Boolean(control);
  };
  return expect.poll(() => page.evaluate(tryOnce, [selector, words])).toBe(true);
}

async function addRun(page, bytes) {
  const tryOnce = (base64) => {
    const input = document.querySelector('.runs input[type=file]');
    if (!input) return false;
    const transfer = new DataTransfer();
    const contents = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    transfer.items.add(new File([contents], 'tiny.unbraid'));
    input.files = transfer.files;
    return input.dispatchEvent(new Event('change', { bubbles: true }));
  };
  await expect.poll(() => page.evaluate(tryOnce, bytes.toString('base64'))).toBe(true);
}

let browser;
test.afterEach(() => browser?.close());

for (const [name, launch, backend, machine] of [
  ['Firefox on wasm', launchFirefox, 'Automatic', /WebAssembly.*only a software adapter/],
  ['Firefox on WebGPU', launchFirefox, 'WebGPU', /^WebGPU/],
  ['WebKitGTK', launchWebKit, 'Automatic', /one thread \(this browser has no shared memory\)/],
  [
    'WebKitGTK with shared memory, as Safari has',
    () => launchWebKit({ JSC_useSharedArrayBuffer: '1' }),
    'Automatic',
    /WebAssembly.*\d threads/,
  ],
]) {
  test(`in ${name}, a run trains, and goes on after a reload`, async ({ baseURL }) => {
    const { page } = (browser = await launch());
    await page.goto(`${baseURL}#/train`);
    await addRun(page, await tinyRunFile({ steps: 12, learningRate: 0.02 }));
    await expect.poll(() => textOf(page, '.run[data-selected]')).toContain('Tiny');
    await press(page, '.machine');
    await press(page, '[role=dialog] :is(label, button)', backend);
    await press(page, '[role=dialog] [aria-label=Close]');

    await press(page, '.transport button', 'Step');
    await expect.poll(async () => (await newestCheckpoint(page)).step).toBe(1);
    await page.reload();
    await expect.poll(() => textOf(page, '[data-testid=standing]')).toMatch(/Step 1\b/);
    await press(page, '.transport button', 'Play');
    await expect.poll(() => textOf(page, '.run[data-status=finished]')).toContain('Tiny');

    const [{ losses }] = await stored(page, 'histories');
    expect(losses.at(-1).losses.reconstruction).toBeLessThan(0.7 * losses[0].losses.reconstruction);
    await expect.poll(async () => (await stored(page, 'frames')).at(-1).step).toBe(12);
    expect(await textOf(page, '.machine')).toMatch(machine);
    // The service worker may or may not have finished by now. Nothing else has cause to speak.
    expect(await textOf(page, '.notices')).toMatch(/^(Unbraid is stored .* works offline\.)?$/);
  });
}

test('in Firefox, "Test this machine" finds every kernel right on both backends', async ({
  baseURL,
}) => {
  const { page } = (browser = await launchFirefox());
  await page.goto(`${baseURL}#/learn`);
  await press(page, '.machine');
  await press(page, '[role=dialog] button', 'Test this machine');
  await expect.poll(() => textOf(page, '.machine-report')).not.toBe('');
  const report = await textOf(page, '.machine-report');
  console.log(report);
  expect(report.match(/kernel checks: (\d\d+) of \1 pass/g)).toHaveLength(2);
  expect(report).not.toContain('FAILED');
});
