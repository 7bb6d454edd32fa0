/**
 * Stamps markers straight into pixels. A thousand calls of `drawImage` take several times as
 * long, the more so where the browser paints without a GPU.
 */

/** A marker as a square of `side` pixels: how much of each it covers, from 0 to 255. */
export interface Stamp {
  side: number;
  cover: Uint8ClampedArray;
}

export type Rgb = [red: number, green: number, blue: number];

/** Lays a stamp over what is there, centred on the nearest whole pixel so that it stays sharp. */
export function press(
  { data, width, height }: Pick<ImageData, 'data' | 'width' | 'height'>,
  { side, cover }: Stamp,
  [x, y]: [number, number],
  [red, green, blue]: Rgb,
  opacity: number,
): void {
  const [left, top] = [Math.round(x - side / 2), Math.round(y - side / 2)];
  const [from, to] = [Math.max(0, -left), Math.min(side, width - left)];
  for (let row = Math.max(0, -top); row < Math.min(side, height - top); row++) {
    for (let column = from; column < to; column++) {
      const over = opacity * cover[row * side + column];
      if (over === 0) continue;
      const at = 4 * ((top + row) * width + left + column);
      const alpha = over + data[at + 3] * (1 - over / 255);
      const share = over / alpha;
      data[at] += share * (red - data[at]);
      data[at + 1] += share * (green - data[at + 1]);
      data[at + 2] += share * (blue - data[at + 2]);
      data[at + 3] = alpha;
    }
  }
}

/** `path` is a marker's, and `radius` is in device pixels. */
export function cutStamp(path: string, radius: number): Stamp {
  const side = 2 * Math.ceil(1.35 * radius);
  const context = new OffscreenCanvas(side, side).getContext('2d', { willReadFrequently: true })!;
  context.setTransform(radius, 0, 0, radius, side / 2, side / 2);
  context.fill(new Path2D(path));
  const { data } = context.getImageData(0, 0, side, side);
  return { side, cover: data.filter((_, channel) => channel % 4 === 3) };
}
