/** Which part of a map is in view. It is counted in shares of the map's box, so it survives a resize. */
import type { Point } from './geometry.ts';

export interface Zoom {
  scale: number;
  /** Where the whole map's top left corner lies. */
  corner: Point;
}

export const WHOLE_MAP: Zoom = { scale: 1, corner: [0, 0] };
export const MOST_ZOOM = 40;

/** The map always covers its box, so it cannot be lost. */
export function panned({ scale, corner }: Zoom, by: Point): Zoom {
  const moved = corner.map((at, axis) => Math.min(0, Math.max(1 - scale, at + by[axis])));
  return { scale, corner: moved as Point };
}

/** What lies at `around` stays there. */
export function zoomed(zoom: Zoom, factor: number, around: Point = [0.5, 0.5]): Zoom {
  const scale = Math.min(MOST_ZOOM, Math.max(1, zoom.scale * factor));
  const corner = zoom.corner.map(
    (at, axis) => around[axis] + ((at - around[axis]) * scale) / zoom.scale,
  );
  return panned({ scale, corner: corner as Point }, [0, 0]);
}

export function inView({ scale, corner }: Zoom, size: Point, point: Point): Point {
  return point.map((at, axis) => at * scale + corner[axis] * size[axis]) as Point;
}
