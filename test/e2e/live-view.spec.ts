/** The first screen, and the Train page round a run that is training. */
import { expect, test } from '@playwright/test';
import { firstLoadBytes } from '../../bench/first-load.ts';
import { button, expectAccessible, openPage } from '../support/pages.ts';
import { BLUE, expectNoScrolling, expectPainted, mapOf, region, said } from '../support/stage.ts';
import {
  addTinyRun,
  expectStatus,
  expectTrainingPast,
  finishTinyRun,
  notices,
  pause,
  shownStep,
  stepAndSave,
  visit,
} from '../support/studio.ts';

const THINGS = ['king', 'dog', 'bread', 'gold', 'water', 'key', 'stone', 'book', 'wine', 'the'];
const WORD_VECTORS = THINGS.map((word, i) => `${word} ${Math.sin(i)} ${Math.cos(i)} ${i}`);
const PAIRS = [
  'Quality\t#1 ID\t#2 ID\t#1 String\t#2 String',
  ...THINGS.flatMap((thing, i) => [
    `1\t1\t2\tSo a dog sees ${thing}.\tVerily a dog sees ${thing}.`,
    `0\t1\t2\tSo a dog sees ${thing}.\tSo the king hides ${THINGS.at(i - 1)}.`,
  ]),
];

function textFile(name, lines) {
  return { name, mimeType: 'text/plain', buffer: Buffer.from(lines.join('\n')) };
}

test('the first screen works on under 300 kB, before plots, TF.js or corpus', async ({ page }) => {
  expect(await firstLoadBytes(page, './')).toBeLessThan(300_000);
});

test('a browser in another language gets the drop zones, in English', async ({ browser }) => {
  const page = await browser.newPage({ locale: 'de-DE' });
  await page.goto('./');
  await page.getByText('Advanced', { exact: true }).click();
  await expect(page.getByRole('button', { name: 'Drop word vectors' })).toBeAttached();
  await page.close();
});

test('one click trains the classroom preset, which can be paused, stepped and reset', async ({
  page,
}) => {
  await visit(page);
  await expectNoScrolling(page);
  await expectAccessible(page);
  await button(page, 'Train a model').click();
  await expectTrainingPast(page, 1);
  for (const space of ['Style', 'Content']) await expectPainted(mapOf(page, space), BLUE);
  await expect(page.getByTestId('standing')).toContainText(/\d (s|min) left/);
  await expect(page).toHaveTitle(/\d+% trained/);
  await expect(page.getByLabel('Loss to highlight')).toContainText('Reconstruction');

  await page.getByLabel('Content sentence').fill('You shall not steal my bicycle.');
  await expect(said(page, 'Rewrite')).toHaveText(/steal|bicycle/);
  await pause(page);
  const paused = await shownStep(page);
  await button(page, 'Step').click();
  await expect(region(page, 'Scorecard')).toContainText(`Scores at step ${paused + 1}`);

  await button(page, 'Present').click();
  await page.keyboard.press('ArrowRight');
  await expect.poll(() => shownStep(page)).toBe(paused + 2);
  await expect(button(page, 'Play')).toBeVisible();
  await page.keyboard.press('Space');
  await expect.poll(() => shownStep(page)).toBeGreaterThan(paused + 3);
  await page.keyboard.press('Space');
  await page.keyboard.press('Escape');
  await expectStatus(page, 'paused');

  await button(page, 'Reset').click();
  await expect(page.locator('.run')).toHaveCount(2);
  await expect.poll(() => shownStep(page)).toBe(0);
});

test('the maps glide from frame to frame, unless motion is to be reduced', async ({ page }) => {
  await page.clock.install();
  await visit(page, { backend: 'wasm' });
  await finishTinyRun(page, { steps: 20, learningRate: 0.02 });
  await page.getByLabel('Timeline').press('Home');
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 20_000);

  /** How many different pictures the style map goes through in the second after a key. */
  async function picturesAfter(key, step) {
    await page.getByLabel('Timeline').press(key);
    await expect(region(page, 'Scorecard')).toContainText(`Scores at step ${step}`);
    const pictures = new Set();
    for (let look = 0; look < 5; look++) {
      await page.clock.runFor(200);
      pictures.add(await mapOf(page, 'Style').evaluate((canvas) => canvas.toDataURL()));
    }
    return pictures.size;
  }
  expect(await picturesAfter('End', 20)).toBeGreaterThan(2);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  expect(await picturesAfter('Home', 0)).toBe(1);
});

test('a run is evaluated on request, renamed, deleted and brought back', async ({ page }) => {
  await visit(page, { backend: 'wasm' });
  await finishTinyRun(page, { steps: 20 });
  await expect(page.locator('.runs .storage-meter')).toHaveText(/\d .?B of .* used/);

  await button(page, 'Full evaluation').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Split').selectOption('test');
  await dialog.getByLabel('Target style', { exact: true }).selectOption('sample');
  await dialog.getByLabel('Decoding').selectOption('2');
  await dialog.getByRole('switch', { name: /erasure/ }).check();
  await dialog.getByRole('switch', { name: /Transfer strength/ }).check();
  await dialog.getByRole('switch', { name: /Fluency/ }).check();
  await dialog.locator('input[type=file]').last().setInputFiles(textFile('toy.vec', WORD_VECTORS));
  await expect(dialog.getByLabel('Word vectors', { exact: true })).toHaveValue('toy.vec');
  await button(dialog, 'Evaluate').click();
  await expect(dialog.getByRole('table', { name: /test split/ })).toContainText('content, erased');
  await expect(dialog).toContainText("the mean of ten sentences' style vectors, with beam 2");
  await expect(dialog.getByRole('table', { name: 'Rewrites', exact: true })).toContainText(
    /Copying the source.*Human reference.*BLEU.*Transfer strength.*Content preservation.*Perplexity/,
  );
  await expect(dialog).toContainText(
    'By the vectors of toy.vec, unrelated sentences already preserve',
  );
  await expectAccessible(page);

  await dialog.getByRole('tab', { name: 'Paraphrase detection' }).click();
  await dialog.locator('.file-drop + input').first().setInputFiles(textFile('pairs.txt', PAIRS));
  await button(dialog, 'Detect paraphrases').click();
  await expect(dialog.getByRole('table')).toContainText(/Content vector.*Always yes/);
  await button(dialog, 'Close').click();

  const act = async (name, action) => {
    await button(page, `Actions for ${name}`).click();
    await page.getByRole('menuitem', { name: action }).click();
  };
  await act('Tiny', 'Settings');
  await expect(dialog.getByRole('row', { name: /^Steps/ })).toHaveText('Steps20');
  await button(dialog, 'Close').click();
  await act('Tiny', 'Rename');
  await dialog.getByLabel('Name').fill('x'.repeat(121));
  await expect(dialog.getByRole('alert')).toHaveText('Give a name of at most 120 characters.');
  await dialog.getByLabel('Name').fill('Mine');
  await page.keyboard.press('Enter');
  await act('Mine', 'Delete');
  await expect(page.locator('.run')).toHaveCount(0);
  await button(notices(page), 'Undo').click();
  await expect(region(page, 'Scorecard')).toContainText('Scores at step 20');
});

test("a fork's name and settings show its parent", async ({ page }) => {
  await visit(page, { backend: 'wasm' });
  await addTinyRun(page, { steps: 20, name: 'Tiny, seed 1' });
  await stepAndSave(page);
  await button(page, 'Fork').click();
  await button(page, 'Fork and compare').click();
  await expect(page.getByRole('heading', { name: 'Compare', exact: true })).toBeVisible();
  await openPage(page, 'Train');
  await button(page, 'Actions for Tiny, no motivator, seed 1').click();
  await page.getByRole('menuitem', { name: 'Settings' }).click();
  await expect(page.getByRole('dialog').getByRole('row')).toContainText([
    'Forked fromTiny, seed 1, at step 1',
    'Motivator weight0 (its parent has 1)',
  ]);
});
