import { expect, test } from 'vitest';
import { press } from '../../src/ui/plots/map/stamps.ts';

const blank = (side) => ({ width: side, height: side, data: new Uint8ClampedArray(4 * side ** 2) });
const square = { side: 2, cover: new Uint8ClampedArray(4).fill(255) };
const inked = ({ data }) => [...data.filter((_, i) => i % 4 === 3)].map(Math.sign).join('');

test.each([
  [[1, 1], '110110000'],
  [[3, 1], '001001000'],
  [[0, 3], '000000100'],
  [[-5, 9], '000000000'],
])('a stamp at %j is cut at the edge, and does not wrap round', (centre, pixels) => {
  const image = blank(3);
  press(image, square, centre, [255, 0, 0], 1);
  expect(inked(image)).toBe(pixels);
});

test('stamps blend as a canvas does, source over', () => {
  const image = blank(2);
  press(image, square, [1, 1], [255, 0, 0], 0.4);
  expect([...image.data.subarray(0, 4)]).toEqual([255, 0, 0, 102]);
  // The alpha is 0.6 + 0.4 × 0.4 = 0.76, of which blue has 0.6 and red 0.16.
  press(image, square, [1, 1], [0, 0, 255], 0.6);
  expect([...image.data.subarray(0, 4)]).toEqual([54, 0, 201, 194]);
});
