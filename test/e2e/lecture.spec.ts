/** The lecture of docs/teaching.md in order, and then what else a lecturer does with the example. */
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { button, expectAccessible, openPage } from '../support/pages.ts';
import {
  BLUE,
  expectNoScrolling,
  expectPainted,
  INK,
  mapOf,
  openExample,
  ORANGE,
  overflowing,
  painted,
  region,
  said,
} from '../support/stage.ts';
import { selectedRun, shownStep } from '../support/studio.ts';

let page;
let errors;

/** The tests of a group share one page, as a lecturer's actions do. */
function sharePage(start, options = {}) {
  test.describe.configure({ mode: 'serial' });
  test.beforeAll(async ({ browser }) => {
    page = await (await browser.newContext(options)).newPage();
    errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await start(page);
  });
  test.afterEach(() => expect(errors).toEqual([]));
  test.afterAll(() => page.context().close());
}

const SCRIPT = readFileSync('docs/teaching.md', 'utf8');

/** A row of the script. `act` is given the names that it sets in bold and the text that it quotes. */
function minute(at, title, act) {
  const [, row] = new RegExp(String.raw`^\| +${at} \|(.*\|.*)\|$`, 'm').exec(SCRIPT);
  const names = [...row.matchAll(/\*\*(.+?)\*\*|"(.+?)"/g)].map((match) => match[1] ?? match[2]);
  test(`minute ${at}: ${title}`, () => act(...names));
}

const tab = (name) => page.getByRole('tab', { name }).click();
const expectStep = (step) => expect.poll(() => shownStep(page)).toBe(step);
const firstScore = async () => Number(await page.locator('.score strong').first().textContent());
const meanPlace = (places) =>
  [0, 1].map((axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length);

/** How far apart the middles of the two styles are painted, as a share of the map's width. */
async function split(space) {
  const canvas = mapOf(page, space);
  const [x0, y0] = meanPlace(await painted(canvas, BLUE));
  const [x1, y1] = meanPlace(await painted(canvas, ORANGE));
  return Math.hypot(x1 - x0, y1 - y0) / (await canvas.boundingBox()).width;
}

const selectRun = (name) => page.locator('.run').getByText(name, { exact: true }).click();

async function clickPoint() {
  const [x, y] = (await painted(mapOf(page, 'Style'), ORANGE))[100];
  await page.mouse.click(x, y);
}

test.describe('the lecture', () => {
  sharePage(() => page.goto('./'));

  minute(0, 'the square', async (learn) => {
    await openPage(page, learn);
    await expect(page.getByRole('table', { name: /^Two contents/ })).toBeInViewport({ ratio: 1 });
  });

  minute(1, 'before any learning, neither map is split', async (train, example, present) => {
    await openPage(page, train);
    await button(page, example).click();
    await expect(mapOf(page, 'Content')).toBeVisible();
    await button(page, present).click();
    await page.keyboard.press('Home');
    await expectStep(0);
    await expect.poll(() => split('Style')).toBeLessThan(0.15);
  });

  minute(2, 'a replay splits the styles, and a point shows its pair', async () => {
    await page.keyboard.press('r');
    await expectStep(1200);
    await expect.poll(() => split('Style')).toBeGreaterThan(0.15);
    await clickPoint();
    await expect(region(page, 'Selected sentence').locator('.sentence')).toHaveCount(2);
  });

  minute(3, 'the mixer rewrites, and hands the keys back', async (sentence, thou, ye) => {
    const box = page.getByLabel('Content sentence');
    await box.fill(sentence);
    await page.keyboard.press('PageUp');
    await expect.poll(() => shownStep(page)).toBeLessThan(1200);
    await clickPoint();
    for (const key of ['r', 'Space']) {
      await page.keyboard.press('Home');
      await expectStep(0);
      await page.keyboard.press(key);
      await expect.poll(() => shownStep(page)).toBeGreaterThan(0);
    }
    await page.keyboard.press('End');
    await expect(box).toHaveValue(sentence);

    await expect(page.getByLabel('Style sentence')).toHaveValue(
      await region(page, 'Selected sentence').locator('.sentence').first().textContent(),
    );

    for (const pronoun of [thou, ye]) {
      await button(page, pronoun).click();
      await expect(said(page, 'Rewrite')).toHaveText(RegExp(`^${pronoun} ha.* spoken`, 'i'));
    }
  });

  minute(5, 'the two sides take turns', async (model, copy) => {
    await page.keyboard.press('Escape');
    await tab(model);
    await button(page, copy).click();
    for (const side of ["encoder's", "critics'", "encoder's"]) {
      await button(page, `Take the ${side} step`).click();
    }
    await expect(button(page, "Take the critics' step")).toBeVisible();
    await expectStep(1);
  });

  minute(6, 'a fork trains without the pair losses', async (example, ...buttons) => {
    await selectRun(example);
    for (const name of buttons) await button(page, name).click();
    await expect(page.getByRole('heading', { name: 'Compare', exact: true })).toBeVisible();
  });

  minute(7, 'the adversary is fooled, and a probe is not', async (train, example, title) => {
    await openPage(page, train);
    await selectRun(example);
    await expectStep(1200);
    const losses = page.locator('.model dd.number');
    const lastLoss = Number(await losses.first().textContent());
    await page.getByLabel('Timeline').click();
    await expectStep(600);
    await expect
      .poll(async () => Number(await losses.first().textContent()))
      .toBeGreaterThan(lastLoss);

    const chart = page.getByRole('figure', { name: title });
    await expect(chart).toBeInViewport({ ratio: 1 });
    await expect(losses.last()).toBeInViewport({ ratio: 1 });
    await expectNoScrolling(page);
    await chart.locator('.live-area').hover();
    await expect(chart.locator('.push')).toHaveCount(3);
    const [, probe, adversary] = (await chart.locator('.push').allTextContents()).map(Number);
    expect(adversary).toBeLessThan(0.57);
    expect(probe).toBeGreaterThan(adversary + 0.05);
  });

  // How the fork ends takes minutes to learn, and is measured with the guided experiments.
  minute(9, 'the fork stands beside the example', async (compare, fork) => {
    await openPage(page, compare);
    for (const name of ['Example', fork])
      await expect(region(page, `Maps of ${name}`)).toBeVisible();
    await expect(page.getByRole('table', { name: 'What differs' })).toContainText(
      'Pair loss weight',
    );
    await expect(page.getByRole('figure', { name: 'Content space, linear probe' })).toBeVisible();
  });
});

test.describe('the example', () => {
  sharePage(openExample);

  test('the example is labelled, and shows the styles split and the contents mixed', async () => {
    await expect(page.getByText('Recorded', { exact: true })).toBeVisible();
    await expect(selectedRun(page)).toHaveAttribute('data-status', 'finished');
    await expect.poll(() => split('Style')).toBeGreaterThan(0.15);
    expect(await split('Content')).toBeLessThan(0.08);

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
    await tab('Rewrites');
    const rewrites = page.getByRole('table', { name: 'Sample rewrites' });
    const lastRewrites = await rewrites.locator('tbody').textContent();

    await page.getByLabel('Timeline').press('Home');
    await expectStep(0);
    await expect(region(page, 'Scorecard')).toContainText('Scores at step 0');
    expect(await firstScore()).toBeLessThan(lastScore - 0.2);
    await expect(rewrites).toContainText('Rewritten at step 0');
    await expect(rewrites.locator('tbody')).not.toHaveText(lastRewrites);
    await expect.poll(() => split('Style')).toBeLessThan(0.15);

    await page.getByLabel('Timeline').press('End');
    await page.getByLabel('Timeline').press('PageDown');
    expect(await shownStep(page)).toBeLessThan(last);
    await button(page, 'Replay').click();
    await expectStep(last);
    await expect(button(page, 'Replay')).toBeVisible();
    await expect(rewrites.locator('tbody')).toHaveText(lastRewrites);
  });

  test('a sentence lights up in both maps, with its partner and neighbours', async () => {
    await expect.poll(() => split('Style')).toBeGreaterThan(0.15);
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
    await tab('Mixer');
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
    await tab('Mixer');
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
    const { x, y, width, height } = await mapOf(page, 'Content').boundingBox();
    await page.mouse.move(x + 2, y + 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2, y + 2);
    await page.mouse.move(x + width / 2, y + height - 2);
    await page.mouse.move(x + 2, y + height - 2);
    await page.mouse.up();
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
    await tab('Mixer');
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

  test('the maps can show principal components, and say so in their table', async () => {
    const pin = page.locator('.map-pin').first();
    const before = await pin.getAttribute('style');
    await page.getByLabel('Layout').selectOption('principal');
    await expect(pin).not.toHaveAttribute('style', before);
    await expect.poll(() => split('Style')).toBeGreaterThan(0.15);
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
    const typeSize = () =>
      page.evaluate(() => parseFloat(getComputedStyle(document.body).fontSize));
    const [last, usual] = [await shownStep(page), await typeSize()];
    await button(page, 'Present').press('Enter');
    await expect(page.getByRole('region')).toHaveCount(3);
    for (const name of ['Maps', 'Mixer']) await expect(region(page, name)).toBeVisible();
    expect(await typeSize()).toBeGreaterThan(1.35 * usual);
    await expectNoScrolling(page);

    await page.keyboard.press('Home');
    await expectStep(0);
    await page.keyboard.press('ArrowRight');
    await expect.poll(() => shownStep(page)).toBeGreaterThan(0);
    await page.keyboard.press('ArrowLeft');
    await expectStep(0);
    await page.keyboard.press('Space');
    await expect.poll(() => shownStep(page)).toBeGreaterThan(0);
    await page.keyboard.press('End');
    await expectStep(last);

    await page.getByLabel('Content sentence').fill('');
    await page.keyboard.type('r f');
    await expect(page.getByLabel('Content sentence')).toHaveValue('r f');
    await expectStep(last);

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
    await tab('Sentences');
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
});

test.describe('on a phone', () => {
  sharePage(openExample, { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  /** Draws a finger through these points, as the browser's own touch input. */
  async function swipe(...corners) {
    const input = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      input.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', { x: corners[0][0], y: corners[0][1] });
    for (const [index, [x1, y1]] of corners.slice(1).entries()) {
      const [x0, y0] = corners[index];
      for (const way of [0.25, 0.5, 0.75, 1]) {
        await touch('touchMove', { x: x0 + way * (x1 - x0), y: y0 + way * (y1 - y0) });
      }
    }
    await touch('touchEnd');
  }

  test('a lasso may start downwards, and the page scrolls beside the map', async () => {
    const { x, y, width, height } = await mapOf(page, 'Style').boundingBox();
    const [left, right, top, bottom] = [x + 10, x + width / 2, y + 10, y + height - 10];
    await swipe([left, top], [left, bottom], [right, bottom], [right, top]);
    await expect(page.getByRole('tab', { selected: true })).toHaveText(/^Sentences \(\d{3}\)$/);
    await swipe([x / 2, bottom], [x / 2, top]);
    await expect
      .poll(() => page.locator('main').evaluate((main) => main.scrollTop))
      .toBeGreaterThan(50);
  });

  test('a table gives its sentences most of the width', async () => {
    const sentence = page.getByRole('table', { name: 'Sentences' }).locator('td').first();
    expect((await sentence.boundingBox()).width).toBeGreaterThan(180);
    expect(await overflowing(page, '.bench, .tabs-panel', 'Width')).toEqual([]);
    await button(page, 'Style space: enlarge, with its table').tap();
    const text = page.getByRole('dialog').getByRole('columnheader', { name: 'Text' });
    expect((await text.boundingBox()).width).toBeGreaterThan(180);
    await button(page, 'Close').tap();
  });

  test('"Edit first" opens the form, which takes 1,500 steps', async () => {
    await button(page, 'Share').tap();
    await page.goto(await page.getByRole('dialog').getByRole('textbox').first().inputValue());
    await page.reload();
    await button(page, 'Edit first').tap();
    const steps = page.getByLabel('Steps', { exact: true });
    await expect(steps).toBeInViewport();
    await steps.fill('1,500');
    await button(page, 'Start a new run').tap();
    await expect(page.getByRole('dialog')).toHaveCount(0);
    await expect(page.getByTestId('standing')).toContainText('/ 1,500');
  });
});
