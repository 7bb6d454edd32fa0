import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  bandPath,
  linePath,
  readingAt,
  scaleOf,
  ticksOf,
} from '../../src/ui/plots/live/geometry.ts';

const x = scaleOf({ range: [0, 1000] }, 0, 200);
const y = scaleOf({ range: [0, 1] }, 100, 0);

test('a line runs through its points, and leaves out any that is not finite', () => {
  const series = { x: [0, 250, 500, 1000], y: [0, NaN, 0.25, 1] };
  expect(linePath(series, x, y)).toBe('M0.0 100.0L100.0 75.0L200.0 0.0h0');
  expect(linePath({ x: [], y: [] }, x, y)).toBe('');
});

test('a band goes out along the low ends and back along the high ones', () => {
  const series = { x: [0, 500], y: [0.5, 0.5], low: [0.4, 0.3], high: [0.6, 0.7] };
  expect(bandPath(series, x, y)).toBe('M0.0 60.0L100.0 70.0L100.0 30.0L0.0 40.0Z');
  expect(bandPath({ x: [0], y: [0.5] }, x, y)).toBe('');
});

test('any axis gets a few ticks, all within its range', () => {
  const ends = fc.tuple(fc.integer({ min: -1e4, max: 0 }), fc.integer({ min: 1, max: 1e6 }));
  fc.assert(
    fc.property(ends, fc.integer({ min: 0, max: 600 }), ([low, high], room) => {
      const range = [low / 100, high / 100];
      const ticks = ticksOf({ range }, 'y', room);
      expect(ticks.length).toBeGreaterThan(0);
      expect(ticks.length).toBeLessThanOrEqual(4);
      expect(ticks.filter((tick) => tick < range[0] || tick > range[1])).toEqual([]);
    }),
    { seed: 1 },
  );
});

test('pointing reads the nearest step, from the series that have a point there', () => {
  const series = [
    { name: 'often', x: [0, 10, 20], y: [3, 2, 1] },
    { name: 'seldom', x: [0, 20], y: [7, 5] },
  ];
  const read = (near) => readingAt({ series }, near).values.map((own) => [own.series.name, own.y]);
  expect(read(12)).toEqual([['often', 2]]);
  expect(read(900)).toEqual([
    ['often', 1],
    ['seldom', 5],
  ]);
  expect(readingAt({ series: [] }, 0)).toBeUndefined();
});
