/** Looks at the Train page as its audience does: at what is painted, and at what fits. */
import { expect } from '@playwright/test';
import { button } from './pages.ts';

export const region = (page, name) => page.getByRole('region', { name, exact: true });
export const mapOf = (page, space) => page.getByLabel(`${space} space map`);
export const said = (page, name) => page.getByRole('status', { name, exact: true });
export const chooseTab = (page, name) => page.getByRole('tab', { name }).click();

export async function openExample(page) {
  await page.goto('./');
  await button(page, 'Open the recorded example').click();
  await expect(mapOf(page, 'Content')).toBeVisible();
}

/** The places on a canvas, in page pixels, that are painted in about this colour. */
export function painted(canvas, colour) {
  return canvas.evaluate((element, wanted) => {
    const { width, height } = element;
    const { left, top } = element.getBoundingClientRect();
    const { data } = element.getContext('2d').getImageData(0, 0, width, height);
    const places = [];
    for (let i = 0; i < width * height; i++) {
      const alike = wanted.every((value, channel) => Math.abs(data[4 * i + channel] - value) < 12);
      if (alike && data[4 * i + 3] > 200) places.push([left + (i % width), top + i / width]);
    }
    // Each is slow to send, and a few are enough.
    return places.filter((_, i) => i % Math.ceil(places.length / 200) === 0);
  }, colour);
}

/** Two styles' colours, and the ink that rings a lit sentence, in the light theme. */
export const [BLUE, ORANGE, INK] = [
  [18, 121, 184],
  [226, 113, 29],
  [28, 27, 34],
];

const meanPlace = (places) =>
  [0, 1].map((axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length);

/** How far apart the middles of the two styles are painted, as a share of the map's width. */
export async function split(page, space) {
  const canvas = mapOf(page, space);
  const [x0, y0] = meanPlace(await painted(canvas, BLUE));
  const [x1, y1] = meanPlace(await painted(canvas, ORANGE));
  return Math.hypot(x1 - x0, y1 - y0) / (await canvas.boundingBox()).width;
}

export async function lassoLeftHalf(canvas) {
  const { mouse } = canvas.page();
  const { x, y, width, height } = await canvas.boundingBox();
  await mouse.move(x + 2, y + 2);
  await mouse.down();
  await mouse.move(x + width / 2, y + 2);
  await mouse.move(x + width / 2, y + height - 2);
  await mouse.move(x + 2, y + height - 2);
  await mouse.up();
}

export function expectPainted(canvas, colour, present = true) {
  return expect.poll(async () => (await painted(canvas, colour)).length > 0).toBe(present);
}

/** The elements among `selectors` that hold more than they show, along 'Width' or 'Height'. */
export function overflowing(page, selectors, side) {
  return page.evaluate(
    ([all, along]) =>
      [...document.querySelectorAll(all)]
        .filter((element) => element[`scroll${along}`] > element[`client${along}`] + 1)
        .map((element) => element.className || element.tagName),
    [selectors, side],
  );
}

export async function expectNoScrolling(page) {
  await expect.poll(() => overflowing(page, 'html, main, .card', 'Width')).toEqual([]);
  await expect.poll(() => overflowing(page, 'html, main, .card', 'Height')).toEqual([]);
}
