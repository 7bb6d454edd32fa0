import { expect, test } from 'vitest';
import { LiveMap } from '../../src/math/live-map.ts';
import { thickened } from '../../src/math/thicken.ts';
import { range } from '../../src/support/arrays.ts';
import { Random } from '../../src/support/random.ts';
import { CLOUDS } from './clouds.ts';

test('a space with some thickness is mapped as it is', () => {
  expect(thickened(CLOUDS.map.vectors)).toBe(CLOUDS.map.vectors);
});

test('a line that is crowded at both ends is drawn as two clouds', () => {
  const random = new Random(1);
  const data = Float32Array.from(range(500), () => Math.tanh(3 * random.normal()));
  const map = new LiveMap({ rows: data.length, size: 1, data }, null);
  map.refine(150);

  const ends = [-1, 1].map((end) => {
    const rows = range(data.length).filter((row) => Math.abs(data[row] - end) < 0.1);
    const points = rows.map((row) => map.positions.subarray(2 * row, 2 * row + 2));
    const meanOf = (value) => points.reduce((sum, point) => sum + value(point), 0) / points.length;
    const [x, y] = [meanOf((point) => point[0]), meanOf((point) => point[1])];
    const xx = meanOf((point) => (point[0] - x) ** 2);
    const yy = meanOf((point) => (point[1] - y) ** 2);
    const xy = meanOf((point) => (point[0] - x) * (point[1] - y));
    // 1 for a disc, 0 for a straight line.
    const roundness = (4 * (xx * yy - xy * xy)) / (xx + yy) ** 2;
    return { x, y, radius: Math.sqrt(xx + yy), roundness };
  });

  const gap = Math.hypot(ends[0].x - ends[1].x, ends[0].y - ends[1].y);
  for (const { radius, roundness } of ends) {
    expect(roundness).toBeGreaterThan(0.7);
    expect(gap).toBeGreaterThan(4 * radius);
  }
});
