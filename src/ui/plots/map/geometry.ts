/** Points on the screen: fitting a map into its box, and finding them by pointer, lasso and key. */
import { minIndex } from 'd3-array';
import { range } from '../../../support/arrays.ts';

export type Point = [x: number, y: number];

/** A map may be stretched this much to fill its box. Distances on it are only a sketch anyway. */
const MOST_STRETCH = 1.8;

export function pointAt(positions: Float32Array, index: number): Point {
  return [positions[2 * index], positions[2 * index + 1]];
}

const indicesOf = (positions: Float32Array): number[] => range(positions.length / 2);

/** The projection that centres `positions` in a box, with y upward. */
export function fitInto(
  positions: Float32Array,
  [width, height]: Point,
  margin: number,
): (point: Point) => Point {
  const [across, up] = [width, height].map((room, axis) => {
    const values = positions.filter((_, i) => i % 2 === axis);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, scale: (room - 2 * margin) / (high - low || 1) };
  });
  const scaleX = Math.min(across.scale, MOST_STRETCH * up.scale);
  const scaleY = Math.min(up.scale, MOST_STRETCH * across.scale);
  return ([x, y]) => [
    width / 2 + (x - across.middle) * scaleX,
    height / 2 - (y - up.middle) * scaleY,
  ];
}

function cheapest(
  positions: Float32Array,
  limit: number,
  cost: (point: Point) => number,
): number | null {
  const costs = indicesOf(positions).map((index) => cost(pointAt(positions, index)));
  const best = minIndex(costs);
  return costs[best] < limit ? best : null;
}

export function nearestTo(positions: Float32Array, [x, y]: Point, reach: number): number | null {
  return cheapest(positions, reach, (point) => Math.hypot(point[0] - x, point[1] - y));
}

/** The next point in a direction, preferring one straight ahead to a nearer one at the side. */
export function nextToward(positions: Float32Array, [x, y]: Point, [dx, dy]: Point): number | null {
  return cheapest(positions, Infinity, (point) => {
    const ahead = (point[0] - x) * dx + (point[1] - y) * dy;
    const aside = Math.abs((point[0] - x) * dy - (point[1] - y) * dx);
    return ahead > 0 ? ahead + 2 * aside : Infinity;
  });
}

/** The points from which a ray crosses the outline an odd number of times. */
export function enclosedBy(positions: Float32Array, outline: Point[]): number[] {
  return indicesOf(positions).filter((index) => {
    const [x, y] = pointAt(positions, index);
    const crossings = outline.filter(([x0, y0], corner) => {
      const [x1, y1] = outline.at(corner - 1)!;
      return y0 > y !== y1 > y && x < x0 + ((x1 - x0) * (y - y0)) / (y1 - y0);
    });
    return crossings.length % 2 === 1;
  });
}
