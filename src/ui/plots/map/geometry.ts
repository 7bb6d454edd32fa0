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

/** The turn between a sunflower's seeds, which leaves no two neighbours on one side. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/**
 * Nudges apart dots that would hide each other: partners that coincide, or a style that has shrunk
 * to a line. Each goes its own fixed way, further the more crowded it is, so none ever shivers.
 */
export function uncrowded(
  pixels: Float32Array,
  radius: number,
  box: Point,
): Float32Array<ArrayBuffer> {
  const reach = 3 * radius;
  const crowding = new Float32Array(pixels.length / 2);
  const fromLeft = indicesOf(pixels).sort((i, j) => pixels[2 * i] - pixels[2 * j]);
  for (let place = 0; place < fromLeft.length; place++) {
    const i = fromLeft[place];
    for (let before = place - 1; before >= 0; before--) {
      const j = fromLeft[before];
      const dx = pixels[2 * i] - pixels[2 * j];
      if (dx >= reach) break;
      const dy = pixels[2 * i + 1] - pixels[2 * j + 1];
      const overlap = 1 - (dx * dx + dy * dy) / (reach * reach);
      if (overlap <= 0) continue;
      crowding[i] += overlap;
      crowding[j] += overlap;
    }
  }
  return pixels.map((value, at) => {
    const [index, axis] = [at >> 1, at % 2];
    const outward = Math.sqrt((index * Math.SQRT2) % 1);
    const distance = outward * radius * Math.min(8, 1.2 * Math.sqrt(crowding[index]));
    const moved = value + distance * (axis ? Math.sin : Math.cos)(index * GOLDEN_ANGLE);
    return Math.min(box[axis] - radius, Math.max(radius, moved));
  });
}
