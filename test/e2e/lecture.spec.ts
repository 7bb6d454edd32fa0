/** The lecture of docs/teaching.md, in order. */
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { button, openPage, sharePage } from '../support/pages.ts';
import {
  chooseTab,
  expectNoScrolling,
  mapOf,
  ORANGE,
  painted,
  region,
  said,
  split,
} from '../support/stage.ts';
import { expectStep, shownStep } from '../support/studio.ts';

let page;
sharePage((opened) => (page = opened).goto('./'));

const SCRIPT = readFileSync('docs/teaching.md', 'utf8');

/** A row of the script. `act` is given the names that it sets in bold and the text that it quotes. */
function minute(at, title, act) {
  const [, row] = new RegExp(String.raw`^\| +${at} \|(.*\|.*)\|$`, 'm').exec(SCRIPT);
  const names = [...row.matchAll(/\*\*(.+?)\*\*|"(.+?)"/g)].map((match) => match[1] ?? match[2]);
  test(`minute ${at}: ${title}`, () => act(...names));
}

const selectRun = (name) => page.locator('.run').getByText(name, { exact: true }).click();

/** The points glide after a change of frame, and a click where one has just been selects nothing. */
async function clickPoint() {
  const place = async () => (await painted(mapOf(page, 'Style'), ORANGE))[100];
  await expect(async () => {
    const before = await place();
    await page.waitForTimeout(200);
    expect(await place()).toEqual(before);
  }).toPass({ timeout: 20_000 });
  await page.mouse.click(...(await place()));
}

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
  await expectStep(page, 0);
  await expect.poll(() => split(page, 'Style')).toBeLessThan(0.15);
});

minute(2, 'a replay splits the styles, and a point shows its pair', async () => {
  await page.keyboard.press('r');
  await expectStep(page, 1200);
  await expect.poll(() => split(page, 'Style')).toBeGreaterThan(0.15);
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
    await expectStep(page, 0);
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
  await chooseTab(page, model);
  await button(page, copy).click();
  for (const side of ["encoder's", "critics'", "encoder's"]) {
    await button(page, `Take the ${side} step`).click();
  }
  await expect(button(page, "Take the critics' step")).toBeVisible();
  await expectStep(page, 1);
});

minute(6, 'a fork trains without the pair losses', async (example, ...buttons) => {
  await selectRun(example);
  for (const name of buttons) await button(page, name).click();
  await expect(page.getByRole('heading', { name: 'Compare', exact: true })).toBeVisible();
});

minute(7, 'the adversary is fooled, and a probe is not', async (train, example, title) => {
  await openPage(page, train);
  await selectRun(example);
  await expectStep(page, 1200);
  const losses = page.locator('.model dd.number');
  const lastLoss = Number(await losses.first().textContent());
  await page.getByLabel('Timeline').click();
  await expectStep(page, 600);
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
  for (const name of ['Example', fork]) await expect(region(page, `Maps of ${name}`)).toBeVisible();
  await expect(page.getByRole('table', { name: 'What differs' })).toContainText('Pair loss weight');
  await expect(page.getByRole('figure', { name: 'Content space, linear probe' })).toBeVisible();
});
