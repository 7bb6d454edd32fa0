/**
 * Paints a map on a canvas, gliding from each frame to the next. A thousand SVG markers would take
 * plotly tens of milliseconds a redraw, and WebGL would compete with training for the GPU.
 */
import { range } from '../../../support/arrays.ts';
import { Random } from '../../../support/random.ts';
import { markerOf } from '../../theme/markers.ts';
import { resolveColour, type Theme } from '../../theme/theme.ts';
import { pointAt, type Point } from './geometry.ts';

/** Thirty redraws a second look smooth, and leave the other half to training. */
const REDRAW_MS = 30;

export interface Dot {
  style: number;
  colour: string;
}

export interface Picture {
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
  readonly #sprites = new Map<string, HTMLCanvasElement>();
  #picture: Picture | null = null;
  #order: number[] = [];
  #shown = new Float32Array();
  #glide = { from: this.#shown, to: this.#shown, start: 0, duration: 0 };
  #request = 0;
  #paintedAt = 0;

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
    this.#schedule();
  }

  show(picture: Picture): void {
    if (picture.radius !== this.#picture?.radius) this.#sprites.clear();
    this.#picture = picture;
    this.#schedule();
  }

  stop(): void {
    cancelAnimationFrame(this.#request);
  }

  #schedule(): void {
    this.stop();
    this.#request = requestAnimationFrame(() => {
      const now = performance.now();
      if (now - this.#paintedAt < REDRAW_MS) return this.#schedule();
      this.#paintedAt = now;

      const { from, to, start, duration } = this.#glide;
      const time = duration > 0 ? Math.min(1, (now - start) / duration) : 1;
      const way = time * (2 - time);
      for (let i = 0; i < to.length; i++) this.#shown[i] = from[i] + way * (to[i] - from[i]);
      if (this.#picture) this.#paint(this.#picture);
      return time < 1 ? this.#schedule() : undefined;
    });
  }

  #paint(picture: Picture): void {
    const { size, dots, found, dimmed, lit, radius } = picture;
    const context = this.#context;
    const [width, height] = size.map((side) => Math.round(side * devicePixelRatio));
    if (context.canvas.width !== width || context.canvas.height !== height) {
      Object.assign(context.canvas, { width, height });
    }
    context.resetTransform();
    context.clearRect(0, 0, width, height);

    const stamp = (index: number): void => {
      const sprite = this.#spriteOf(dots[index], radius * devicePixelRatio);
      const [x, y] = pointAt(this.#shown, index);
      const half = sprite.width / 2;
      // On whole pixels a stamp stays sharp, and is a plain copy.
      context.drawImage(
        sprite,
        Math.round(x * devicePixelRatio - half),
        Math.round(y * devicePixelRatio - half),
      );
    };
    context.globalAlpha = found ? 0.12 : dimmed ? 0.4 : 0.9;
    this.#order.forEach(stamp);
    context.globalAlpha = 1;
    found?.forEach(stamp);

    context.scale(devicePixelRatio, devicePixelRatio);
    for (const [index, partner] of lit) this.#light(picture, index, partner);
  }

  #light({ dots, litRadius, theme }: Picture, index: number, partner: number | null): void {
    const context = this.#context;
    const outline = (path: Path2D, width: number): void => {
      for (const [colour, times] of [
        ['surface', 3],
        ['ink', 1],
      ] as const) {
        context.strokeStyle = resolveColour(colour, theme);
        context.lineWidth = times * width;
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
      context.fillStyle = dots[end].colour;
      context.fill(shape);
    }
  }

  #spriteOf({ style, colour }: Dot, radius: number): HTMLCanvasElement {
    const key = `${style} ${colour} ${radius}`;
    let sprite = this.#sprites.get(key);
    if (!sprite) {
      sprite = document.createElement('canvas');
      sprite.width = sprite.height = 2 * Math.ceil(1.35 * radius);
      const context = sprite.getContext('2d')!;
      context.setTransform(radius, 0, 0, radius, sprite.width / 2, sprite.height / 2);
      context.fillStyle = colour;
      context.fill(new Path2D(markerOf(style).path));
      this.#sprites.set(key, sprite);
    }
    return sprite;
  }
}
