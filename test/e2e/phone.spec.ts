/** The example on a phone, by touch. */
import { expect, test } from '@playwright/test';
import { button, sharePage } from '../support/pages.ts';
import { mapOf, openExample, overflowing } from '../support/stage.ts';

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

let page;
sharePage((opened) => openExample((page = opened)), PHONE);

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
