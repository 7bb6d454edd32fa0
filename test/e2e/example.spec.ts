/** The Train page's views, on the recorded example. */
import { expect, test } from '@playwright/test';
import { button, expectAccessible, sharePage } from '../support/pages.ts';
import {
  chooseTab,
  expectNoScrolling,
  expectPainted,
  INK,
  lassoLeftHalf,
  mapOf,
  openExample,
  ORANGE,
  overflowing,
  painted,
  region,
  said,
  split,
} from '../support/stage.ts';
import { expectStep, selectedRun, shownStep } from '../support/studio.ts';

let page;
sharePage((opened) => openExample((page = opened)));

const firstScore = async () => Number(await page.locator('.score strong').first().textContent());

test('the example is labelled, and shows the styles split and the contents mixed', async () => {
  await expect(page.getByText('Recorded', { exact: true })).toBeVisible();
  await expect(selectedRun(page)).toHaveAttribute('data-status', 'finished');
  await expect.poll(() => split(page, 'Style')).toBeGreaterThan(0.15);
  expect(await split(page, 'Content')).toBeLessThan(0.08);

  const scorecard = region(page, 'Scorecard');
  await expect(scorecard.getByRole('row', { name: /^Finds style/ })).toHaveText(/high.*low/);
  await expect(scorecard.getByRole('row', { name: /^Finds partner/ })).toHaveText(/low.*high/);
  await expect(scorecard.locator('.score')).toHaveText(
    Array(11).fill(/95% interval [\d.]+ to [\d.]+, chance [\d.]+, step 0 [\d.]+, n = \d/),
  );
  await expect(region(page, 'Diagnosis')).toContainText('Guessing gets 50%');

  await page.getByRole('switch', { name: 'Linear erasure' }).check();
  await expect(scorecard.locator('.score')).toHaveCount(11);
  await expect(scorecard.getByText(/^erased \d/)).toHaveCount(5);
  await page.getByRole('switch', { name: 'Linear erasure' }).uncheck();
});

test('maps, scores and rewrites follow one playhead', async () => {
  const [last, lastScore] = [await shownStep(page), await firstScore()];
  await chooseTab(page, 'Rewrites');
  const rewrites = page.getByRole('table', { name: 'Sample rewrites' });
  const lastRewrites = await rewrites.locator('tbody').textContent();

  await page.getByLabel('Timeline').press('Home');
  await expectStep(page, 0);
  await expect(region(page, 'Scorecard')).toContainText('Scores at step 0');
  expect(await firstScore()).toBeLessThan(lastScore - 0.2);
  await expect(rewrites).toContainText('Rewritten at step 0');
  await expect(rewrites.locator('tbody')).not.toHaveText(lastRewrites);
  await expect.poll(() => split(page, 'Style')).toBeLessThan(0.15);

  await page.getByLabel('Timeline').press('End');
  await page.getByLabel('Timeline').press('PageDown');
  expect(await shownStep(page)).toBeLessThan(last);
  await button(page, 'Replay').click();
  await expectStep(page, last);
  await expect(button(page, 'Replay')).toBeVisible();
  await expect(rewrites.locator('tbody')).toHaveText(lastRewrites);
});

test('a sentence lights up in both maps, with its partner and neighbours', async () => {
  await expect.poll(() => split(page, 'Style')).toBeGreaterThan(0.15);
  const [x, y] = (await painted(mapOf(page, 'Style'), ORANGE))[100];
  await page.mouse.move(x, y);
  await expect(page.getByRole('tooltip').locator('.sentence')).toHaveCount(2);
  const pair = await page.getByRole('tooltip').locator('.sentence').allTextContents();
  await page.mouse.click(x, y);
  await page.mouse.move(0, 0);

  const selected = region(page, 'Selected sentence');
  await expect(selected.locator('.sentence')).toContainText(pair);
  for (const space of ['Style', 'Content']) await expectPainted(mapOf(page, space), INK);

  const neighbours = page.getByRole('list', { name: 'Nearest neighbours' });
  await expect(neighbours).toContainText(pair[1]);
  const distances = (await neighbours.locator('.number').allTextContents()).map(Number);
  expect(distances).toEqual(distances.toSorted((a, b) => a - b));
  const inContent = await neighbours.textContent();
  await selected.getByRole('radio', { name: 'style' }).check();
  await expect(neighbours).not.toHaveText(inContent);

  await mapOf(page, 'Style').press('ArrowLeft');
  await expect(selected.locator('.sentence').first()).not.toHaveText(pair[0]);
  await page.keyboard.press('Escape');
  for (const space of ['Style', 'Content']) await expectPainted(mapOf(page, space), INK, false);
});

test('a curve reads out its values where it is pointed at', async () => {
  await chooseTab(page, 'Mixer');
  const curve = region(page, 'Curves').locator('.live-area').first();
  const { width } = await curve.boundingBox();
  await curve.hover({ position: { x: width - 2, y: 10 } });
  await expect(curve.locator('b')).toHaveText('Step 1,200');
  expect(Number(await curve.locator('.push').first().textContent())).toBeCloseTo(
    await firstScore(),
    1.9,
  );
  await page.mouse.move(0, 0);
  await expect(curve.locator('b')).toHaveCount(0);
});

test('the arrow keys go round the tabs', async () => {
  await chooseTab(page, 'Mixer');
  for (const [key, name] of [
    ['ArrowLeft', 'Model'],
    ['ArrowRight', 'Mixer'],
    ['ArrowRight', 'Rewrites'],
    ['End', 'Model'],
    ['Home', 'Mixer'],
  ]) {
    await page.keyboard.press(key);
    await expect(page.getByRole('tab', { name, selected: true })).toBeFocused();
    await expect(page.getByRole('tabpanel', { name })).toBeVisible();
  }
});

test('a lasso and a search fill the table, and the colour can show other things', async () => {
  await lassoLeftHalf(mapOf(page, 'Content'));
  const chosen = page.getByRole('tab', { selected: true });
  await expect(chosen).toHaveText(/^Sentences \(\d{2,3}\)$/);
  await page.getByRole('button', { name: /^\d+ found$/ }).click();
  await expect(chosen).toHaveText('Sentences');

  const sentences = page.getByRole('table', { name: 'Sentences' }).locator('.sentence');
  await page.getByRole('searchbox').fill('THOU SHALT');
  await expect(chosen).toHaveText(/\(\d+\)/);
  await expect(sentences.first()).toBeVisible();
  for (const text of await sentences.allTextContents()) expect(text).toMatch(/thou shalt/i);
  await page.getByRole('searchbox').fill("DON'T");
  await expect(sentences.first()).toHaveText(/don['’]t/i);
  const straight = await chosen.textContent();
  await page.getByRole('searchbox').fill('don’t');
  await expect(chosen).toHaveText(straight);
  await page.getByRole('searchbox').fill('zzz');
  await expect(page.getByText('No sentence on the maps matches')).toBeVisible();
  await page.getByRole('searchbox').clear();

  const firstConfidence = page.locator('.bench-table td.numeric').first();
  for (const extreme of [/^0\.[0-4]/, /^(1\.00|0\.9)/]) {
    await button(page, 'Probe on style').click();
    await expect(firstConfidence).toHaveText(extreme);
  }

  for (const colourBy of ['length', 'confidence', 'style']) {
    await page.getByLabel('Colour by').selectOption(colourBy);
    await expectPainted(mapOf(page, 'Style'), ORANGE, colourBy === 'style');
  }
});

test('the mixer rewrites a typed sentence, which lands on both maps', async () => {
  await chooseTab(page, 'Mixer');
  await page.getByRole('radio', { name: 'slider' }).check();
  await page.getByLabel('Content sentence').fill('Thou shalt not eat the pizza.');
  await expect(page.locator('.unknown-words')).toHaveText('Unknown: pizza');
  await expect(page.locator('.map-pin')).toHaveCount(2);
  await expect(said(page, 'Rebuild')).toHaveText('Thou shalt not eat the pizza.');

  const slider = page.getByRole('slider', { name: 'Style' });
  await slider.press('End');
  await expect(said(page, 'Rewrite')).toHaveText(/^You .* pizza/);
  await expect(said(page, 'Rewrite').locator('mark').first()).toHaveText(/^You/);
  await slider.press('Home');
  await expect(said(page, 'Rewrite')).toHaveText(/^Thou shalt/);

  await page.getByRole('radio', { name: 'sentence' }).check();
  await page.getByLabel('Style sentence').fill("You don't know what you have done.");
  await expect(said(page, 'Rewrite')).toHaveText(/^You .* pizza/);
  await button(page, 'Swap the two sentences').click();
  await expect(said(page, 'Rewrite')).toHaveText(/\b(thou|ye)\b/i);
  await page.getByRole('radio', { name: 'slider' }).check();
});

test('the two examples turn one sentence to thou and to ye', async () => {
  await page.getByLabel('Content sentence').fill('It rains.');
  await button(page, 'thou').click();
  await expect(said(page, 'Rewrite')).toHaveText('Thou shalt see that thou art my friend.');
  await button(page, 'ye').click();
  await expect(said(page, 'Rewrite')).toHaveText('Ye shall see that ye are my friend.');
  await page.getByRole('radio', { name: 'slider' }).check();
});

test('the maps can show principal components, and say so in their table', async () => {
  const pin = page.locator('.map-pin').first();
  const before = await pin.getAttribute('style');
  await page.getByLabel('Layout').selectOption('principal');
  await expect(pin).not.toHaveAttribute('style', before);
  await expect.poll(() => split(page, 'Style')).toBeGreaterThan(0.15);
  await button(page, 'Style space: enlarge, with its table').click();
  await expect(page.getByRole('dialog').locator('thead')).toContainText('Principal component 1');
  await page.keyboard.press('Escape');
  await page.getByLabel('Layout').selectOption('tsne');
});

test('the mixer keeps a long text whole, and says how much of it is read', async () => {
  const box = page.getByLabel('Content sentence');
  const long = `${'You shall not go. '.repeat(40)}Pizza.`;
  await box.clear();
  await page.keyboard.insertText(long);
  await expect(box).toHaveValue(long);
  await expect(page.getByRole('alert')).toHaveText('Only the first 600 characters are read.');
  await expect(said(page, 'Rebuild')).toHaveText(/^You shall not go\..* You sh$/);
  await box.fill('You shall not go.');
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('presenter mode has large type, the maps and the mixer, and is worked by keys', async () => {
  const typeSize = () => page.evaluate(() => parseFloat(getComputedStyle(document.body).fontSize));
  const [last, usual] = [await shownStep(page), await typeSize()];
  await button(page, 'Present').press('Enter');
  await expect(page.getByRole('region')).toHaveCount(3);
  for (const name of ['Maps', 'Mixer']) await expect(region(page, name)).toBeVisible();
  expect(await typeSize()).toBeGreaterThan(1.35 * usual);
  await expectNoScrolling(page);

  await page.keyboard.press('Home');
  await expectStep(page, 0);
  await page.keyboard.press('ArrowRight');
  await expect.poll(() => shownStep(page)).toBeGreaterThan(0);
  await page.keyboard.press('ArrowLeft');
  await expectStep(page, 0);
  await page.keyboard.press('Space');
  await expect.poll(() => shownStep(page)).toBeGreaterThan(0);
  await page.keyboard.press('End');
  await expectStep(page, last);

  await page.getByLabel('Content sentence').fill('');
  await page.keyboard.type('r f');
  await expect(page.getByLabel('Content sentence')).toHaveValue('r f');
  await expectStep(page, last);

  await lassoLeftHalf(mapOf(page, 'Style'));
  await expect(page.getByRole('note')).toContainText(/you|thou/);
  await expectNoScrolling(page);

  await mapOf(page, 'Style').press('ArrowUp');
  await expect(region(page, 'Selected sentence').locator('.sentence')).toHaveCount(2);
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  await expect(button(page, 'Present')).toBeFocused();
});

test('every plot has a table twin, which the keyboard can open', async () => {
  const twins = {
    'Style space': 't-SNE 1',
    'Content space': 't-SNE 1',
    'V-measure': 'Step',
    'Probe accuracy': 'Step',
    Losses: 'Loss',
  };
  await chooseTab(page, 'Mixer');
  await expect(page.getByRole('figure')).toHaveCount(Object.keys(twins).length);
  for (const [title, column] of Object.entries(twins)) {
    const opener = button(page, `${title}: enlarge, with its table`);
    await opener.press('Enter');
    const table = page.getByRole('dialog').getByRole('table');
    await expect(table.locator('thead')).toContainText(column);
    expect(await table.locator('tbody tr').count()).toBeGreaterThan(20);
    await page.keyboard.press('Escape');
    await expect(opener).toBeFocused();
  }
});

test('it fits projectors and phones, and axe finds nothing in light or dark', async () => {
  await expectNoScrolling(page);
  expect(await overflowing(page, '.scrolls, .tabs-panel, .train-setup', 'Height')).toEqual([]);
  await expectAccessible(page);

  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 1920, height: 1080 });
  await mapOf(page, 'Style').press('ArrowUp');
  await chooseTab(page, 'Sentences');
  await expectNoScrolling(page);
  await expectAccessible(page);

  await page.setViewportSize({ width: 360, height: 740 });
  await expect.poll(() => overflowing(page, 'html, main, .card', 'Width')).toEqual([]);
  expect((await mapOf(page, 'Style').boundingBox()).width).toBeGreaterThan(320);
  await button(page, 'Scores').click();
  await expect(page.getByRole('dialog')).toContainText('Linear probe');
  expect(await overflowing(page, '.scrolls, .dialog-body', 'Width')).toEqual([]);
  await expectAccessible(page);
});
