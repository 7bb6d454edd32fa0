/** The papers' figures in Learn, as they ship. */
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import figures from '../../docs/results/figures.json' with { type: 'json' };
import { train } from '../../src/index.ts';
import { withoutText } from '../../src/storage/history.ts';
import { readRecording, writeRecording } from '../../src/storage/recording.ts';
import { readRunFile } from '../../src/storage/run-file.ts';
import { button, expectAccessible } from '../support/pages.ts';
import { expectNoScrolling, lassoLeftHalf, mapOf, overflowing, region } from '../support/stage.ts';
import { openFile, visit } from '../support/studio.ts';
import { TINY, toyCorpus } from '../support/toy-corpus.ts';

const step = (page) => page.locator('.replay strong');

for (const { name, title, verdict, runs } of figures) {
  test(`${name} loads on request, fits a projector, and is worked by keys`, async ({ page }) => {
    const fetched = [];
    page.on('request', (request) => request.url().endsWith('.recording') && fetched.push(request));
    await page.goto('./#/learn');
    const link = page.getByRole('link', { name: `Project it: ${title}` });
    await expect(page.getByRole('listitem').filter({ has: link })).toContainText(verdict);
    expect(fetched).toEqual([]);

    await link.press('Enter');
    await expect(page.getByRole('figure')).toHaveCount(2 * runs.length);
    expect(fetched).toHaveLength(runs.length);
    for (const [place, { recording }] of runs.entries()) {
      const { history } = readRecording(readFileSync(`docs/results/${recording}.recording`));
      const { value } = history.frames.at(-1).scores.style.vMeasure;
      await expect(page.locator('.map-score').nth(2 * place)).toContainText(value.toFixed(2));
    }
    await expectNoScrolling(page);
    expect(await overflowing(page, 'aside', 'Height')).toEqual([]);
    await expectAccessible(page);

    const last = await step(page).textContent();
    await page.keyboard.press('Home');
    await expect(step(page)).toHaveText('Step 0');
    await page.keyboard.press('Space');
    await expect(step(page)).not.toHaveText('Step 0');
    await page.keyboard.press('End');
    await expect(step(page)).toHaveText(last);
    await page.keyboard.press('Escape');
    await expect(link).toBeFocused();
  });
}

test('the sentences appear once their corpus is here', async ({ page }) => {
  const settings = { ...TINY, steps: 4 };
  const run = await train({
    corpus: toyCorpus(),
    settings,
    frames: 2,
    backend: 'wasm',
    threads: 1,
  });
  const file = Buffer.from(await run.save());
  await run.dispose();
  const { record, history } = readRunFile(file, 'toy');
  const body = Buffer.from(
    writeRecording({ record, history: withoutText(history), checkpoint: null }),
  );
  let isOnline = false;
  await page.route('**/*.recording', (route) =>
    isOnline ? route.fulfill({ body }) : route.abort(),
  );
  const address = `./#/learn/${figures[0].name}`;
  const chooseSentence = () => page.locator('canvas').first().press('ArrowUp');
  const chosen = region(page, 'Selected sentence');

  await page.goto(address);
  await expect(page.getByRole('alert')).toContainText('could not be fetched');
  isOnline = true;
  await button(page, 'Try again').click();
  await chooseSentence();
  await expect(chosen).toContainText(/plain|grand/);
  await expect(chosen).not.toContainText('forsooth');
  await expect(page.getByText('To read the sentences, download')).toBeVisible();

  await lassoLeftHalf(page.locator('canvas').first());
  await expect(page.getByRole('button', { name: /found$/ })).toBeVisible();
  await expect(page.getByRole('note')).toHaveCount(0);

  await visit(page);
  await openFile(page, file);
  await expect(region(page, 'Maps')).toBeVisible();
  await expect(page.getByRole('tab', { selected: true })).toHaveText('Mixer');
  await mapOf(page, 'Style').press('ArrowUp');
  await expect(chosen).toContainText('forsooth');
  const inTheRun = await chosen.locator('.sentence').allTextContents();

  await page.goto(address);
  await expect(page.getByRole('searchbox')).toBeVisible();
  await expect(chosen).toHaveCount(0);
  await page.getByRole('searchbox').fill(inTheRun[0]);
  await expect(button(page, '1 found')).toBeVisible();
  await chooseSentence();
  await expect(chosen).toContainText('forsooth');
});

test('the recordings are not among what is stored for use offline', async ({ request }) => {
  const list = await (await request.get('offline.js')).text();
  expect(list).toContain('example.unbraid');
  expect(list).not.toContain('.recording');
});
