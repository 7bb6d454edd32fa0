import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  enclosedBy,
  fitInto,
  nearestTo,
  nextToward,
  pointAt,
} from '../../src/ui/plots/map/geometry.ts';
import { neighboursOf } from '../../src/ui/train/maps/neighbours.ts';

const points = (...pairs) => new Float32Array(pairs.flat());

describe('fitting a map into its box', () => {
  test('keeps every point inside the margin, even when all coincide', () => {
    const coordinate = fc.integer({ min: -500, max: 500 });
    const clouds = fc.array(fc.tuple(coordinate, coordinate), { minLength: 1, maxLength: 20 });
    fc.assert(
      fc.property(clouds, (cloud) => {
        const project = fitInto(points(...cloud), [400, 200], 10);
        for (const [x, y] of cloud.map(project)) {
          expect(Math.abs(x - 200)).toBeLessThanOrEqual(190.001);
          expect(Math.abs(y - 100)).toBeLessThanOrEqual(90.001);
        }
      }),
      { seed: 1 },
    );
  });

  test('has y upward, as the exported figure does', () => {
    const positions = points([0, 0], [1, 1]);
    const project = fitInto(positions, [100, 100], 0);
    expect([0, 1].map((i) => project(pointAt(positions, i)))).toEqual([
      [0, 100],
      [100, 0],
    ]);
  });
});

describe('finding points', () => {
  const positions = points([1, 5], [5, 5], [9, 5], [5, 1], [20, 20]);

  test('a lasso shaped like a U leaves out what lies in its hollow', () => {
    const outline = [
      [0, 0],
      [10, 0],
      [10, 10],
      [7, 10],
      [7, 3],
      [3, 3],
      [3, 10],
      [0, 10],
    ];
    expect(enclosedBy(positions, outline)).toEqual([0, 2, 3]);
  });

  test('the pointer takes the nearest point within reach', () => {
    expect(nearestTo(positions, [6, 5], 4)).toBe(1);
    expect(nearestTo(positions, [14, 14], 4)).toBeNull();
  });

  test('an arrow key goes ahead, and stops at the edge', () => {
    expect(nextToward(positions, [1, 5], [1, 0])).toBe(1);
    expect(nextToward(positions, [5, 5], [0, -1])).toBe(3);
    expect(nextToward(positions, [1, 5], [-1, 0])).toBeNull();
  });
});

test('neighbours are by Euclidean distance over every dimension, without the sentence itself', () => {
  const vectors = { rows: 4, size: 3, data: points([0, 0, 0], [0, 0, 9], [3, 4, 0], [1, 2, 2]) };
  expect(neighboursOf(vectors, 0, 2)).toEqual([
    { index: 3, distance: 3 },
    { index: 2, distance: 5 },
  ]);
});
