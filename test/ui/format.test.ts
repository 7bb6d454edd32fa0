import { expect, test } from 'vitest';
import { formatBytes, formatDuration, formatNumber } from '../../src/ui/kit/format.ts';

test.each([
  [0.2, '1 s'],
  [59.6, '1 min'],
  [95, '1 min 35 s'],
  [3590, '1 h'],
  [5400, '1 h 30 min'],
])('%s seconds read as %s', (seconds, words) => expect(formatDuration(seconds)).toBe(words));

test('a number is never minus zero, and a missing one is a dash', () => {
  expect([-0.001, -0.02, null, NaN].map((value) => formatNumber(value, 2))).toEqual([
    '0.00',
    '-0.02',
    '–',
    '–',
  ]);
});

test('bytes are counted in thousands', () => {
  expect([0, 1500, 25e6].map(formatBytes)).toEqual(['0 B', '1.5 kB', '25 MB']);
});
