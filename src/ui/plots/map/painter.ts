/**
 * Paints a map on a canvas, gliding from each frame to the next. A thousand SVG markers would take
 * plotly tens of milliseconds a redraw, and WebGL would compete with training for the GPU.
 */
import type { SampleSentence } from '../../../evaluation/frame.ts';
import { range } from '../../../support/arrays.ts';
import { Random } from '../../../support/random.ts';
import { markerOf } from '../../theme/markers.ts';
import { resolveColour, scaleColours, type Theme } from '../../theme/theme.ts';
import type { Shading } from '../map-chart.ts';
import { pointAt, type Point } from './geometry.ts';
import { cancelRedraw, requestRedraw } from './redraws.ts';
import { cutStamp, press, type Rgb, type Stamp } from './stamps.ts';

interface Dot {
  style: number;
  colour: Rgb;
}

const channelsOf = (colour: string): Rgb => colour.match(/\d+/g)!.map(Number) as Rgb;

/** The colour of each dot. Its shape always shows the style. */
export function dotsOf(sample: SampleSentence[], shading: Shading | null, theme: Theme): Dot[] {
  if (!shading) {
    return sample.map(({ style }) => ({ style, colour: channelsOf(resolveColour(style, theme)) }));
  }
  const { scale, categories } = shading;
  const colours: Rgb[] = [];
  for (const { colour, members } of categories) {
    const channels = channelsOf(resolveColour(colour, theme));
    for (const index of members) colours[index] = channels;
  }
  const stops = scaleColours(theme).map(channelsOf);
  const onScale = (index: number): Rgb => {
    const [low, high] = scale!.range;
    // Halved, since the span of two finite numbers may not be finite.
    const share = (scale!.values[index] / 2 - low / 2) / (high / 2 - low / 2 || 1);
    const along = share * (stops.length - 1);
    const [from, to] = [stops[Math.floor(along)], stops[Math.ceil(along)]];
    return from.map((value, i) => value + (along % 1) * (to[i] - value)) as Rgb;
  };
  return sample.map(({ style }, index) => ({ style, colour: colours[index] ?? onScale(index) }));
}

interface Picture {
  size: Point;
  theme: Theme;
  radius: number;
  litRadius: number;
  dots: Dot[];
  /** The dots that stand out while the rest fade; null when all do. */
  found: number[] | null;
  /** Pales the dots, so that those that are lit stand out. */
  dimmed: boolean;
  /** Sentences that are lit, each with the partner that it is joined to. */
  lit: [index: number, partner: number | null][];
}

export class Painter {
  readonly #context: CanvasRenderingContext2D;
  /** By style, for the radius that they were cut at. */
  #stamps = { radius: 0, ofStyle: [] as Stamp[] };
  #pixels: ImageData | null = null;
  #picture: Picture | null = null;
  #order: number[] = [];
  #shown = new Float32Array();
  #glide = { from: this.#shown, to: this.#shown, start: 0, duration: 0 };

  constructor(canvas: HTMLCanvasElement) {
    this.#context = canvas.getContext('2d')!;
  }

  /** Sets off from wherever the dots are now, toward these pixels. */
  glideTo(pixels: Float32Array<ArrayBuffer>, duration: number): void {
    if (pixels.length !== this.#shown.length) {
      this.#shown = pixels.slice();
      // Painted in the sample's order, the last style would hide the others.
      this.#order = new Random(0).shuffle(range(pixels.length / 2));
    }
    this.#glide = { from: this.#shown.slice(), to: pixels, start: performance.now(), duration };
    requestRedraw(this.#redraw);
  }

  show(picture: Picture): void {
    this.#picture = picture;
    requestRedraw(this.#redraw);
  }

  stop(): void {
    cancelRedraw(this.#redraw);
  }

  readonly #redraw = (): void => {
    const { from, to, start, duration } = this.#glide;
    const time = duration > 0 ? Math.min(1, (performance.now() - start) / duration) : 1;
    const way = time * (2 - time);
    for (let i = 0; i < to.length; i++) this.#shown[i] = from[i] + way * (to[i] - from[i]);
    if (this.#picture) this.#paint(this.#picture);
    if (time < 1) requestRedraw(this.#redraw);
  };

  #paint(picture: Picture): void {
    const { size, dots, found, dimmed, lit, radius } = picture;
    const context = this.#context;
    const [width, height] = size.map((side) => Math.round(side * devicePixelRatio));
    if (width === 0 || height === 0) return;
    if (this.#pixels?.width !== width || this.#pixels.height !== height) {
      Object.assign(context.canvas, { width, height });
      this.#pixels = context.createImageData(width, height);
    }
    const [pixels, scale] = [this.#pixels, devicePixelRatio];
    pixels.data.fill(0);

    const stamp = (index: number, opacity: number): void => {
      const { style, colour } = dots[index];
      const [x, y] = pointAt(this.#shown, index);
      press(pixels, this.#stampOf(style, radius * scale), [x * scale, y * scale], colour, opacity);
    };
    for (const index of this.#order) stamp(index, found ? 0.12 : dimmed ? 0.4 : 0.9);
    for (const index of found ?? []) stamp(index, 1);
    context.putImageData(pixels, 0, 0);

    context.setTransform(scale, 0, 0, scale, 0, 0);
    for (const [index, partner] of lit) this.#light(picture, index, partner);
  }

  #light({ dots, litRadius, theme }: Picture, index: number, partner: number | null): void {
    const context = this.#context;
    const outline = (path: Path2D, width: number): void => {
      for (const colour of ['surface', 'ink'] as const) {
        context.strokeStyle = resolveColour(colour, theme);
        context.lineWidth = colour === 'ink' ? width : 3 * width;
        context.stroke(path);
      }
    };
    context.lineJoin = 'round';
    if (partner !== null) {
      outline(new Path2D(`M${pointAt(this.#shown, index)}L${pointAt(this.#shown, partner)}`), 1.5);
    }
    // In a good content space the two coincide, so the smaller goes on top.
    for (const end of partner === null ? [index] : [index, partner]) {
      const scale = litRadius * (end === index ? 1 : 0.56);
      const shape = new Path2D();
      const [e, f] = pointAt(this.#shown, end);
      shape.addPath(new Path2D(markerOf(dots[end].style).path), { a: scale, d: scale, e, f });
      outline(shape, 2.5);
      context.fillStyle = `rgb(${dots[end].colour})`;
      context.fill(shape);
    }
  }

  #stampOf(style: number, radius: number): Stamp {
    if (radius !== this.#stamps.radius) this.#stamps = { radius, ofStyle: [] };
    return (this.#stamps.ofStyle[style] ??= cutStamp(markerOf(style).path, radius));
  }
}
