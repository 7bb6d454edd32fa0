/** Keeps a map painted on a canvas, through changes of frame, size, theme and selection. */
import { useEffect, useEffectEvent, useMemo, useRef, type RefObject } from 'react';
import type { SampleSentence, SpaceMap } from '../../../evaluation/frame.ts';
import { prefersReducedMotion, useTheme } from '../../theme/theme.ts';
import type { Shading } from '../map-chart.ts';
import { useSize, type Size } from '../useSize.ts';
import { fitInto, pointAt, type Point } from './geometry.ts';
import { dotsOf, Painter } from './painter.ts';
import { inView, WHOLE_MAP, type Zoom } from './zoom.ts';

const GLIDE_MS = 700;

/** Sentences are indices into the sample. */
interface MapToPaint {
  map: SpaceMap;
  sample: SampleSentence[];
  shading?: Shading | null;
  found?: number[] | null;
  selected?: number | null;
  hovered?: number | null;
  glideMs?: number;
  zoom?: Zoom;
}

interface PaintedMap extends Size {
  /** From the map's own units to pixels. */
  project: (point: Point) => Point;
  /** Where each sentence comes to rest. */
  pixels: Float32Array;
}

const within = (least: number, value: number, most: number): number =>
  Math.min(most, Math.max(least, value));

export function usePaintedMap(
  canvas: RefObject<HTMLCanvasElement | null>,
  source: MapToPaint,
): PaintedMap {
  const { map, sample, shading = null, found = null, selected = null, hovered = null } = source;
  const { width, height } = useSize(canvas);
  const radius = within(1.8, 0.3 * Math.sqrt((width * height) / sample.length), 6);
  const litRadius = within(9, Math.min(width, height) / 24, 16);
  const { zoom = WHOLE_MAP } = source;
  const project = useMemo(() => {
    const fit = fitInto(map.positions, [width, height], 1.7 * litRadius);
    return (point: Point): Point => inView(zoom, [width, height], fit(point));
  }, [map, width, height, litRadius, zoom]);
  const pixels = useMemo(
    () => new Float32Array(sample.flatMap((_, index) => project(pointAt(map.positions, index)))),
    [sample, map, project],
  );
  const theme = useTheme();
  const dots = useMemo(() => dotsOf(sample, shading, theme), [sample, shading, theme]);

  const painter = useRef<Painter>(null);
  useEffect(() => {
    painter.current = new Painter(canvas.current!);
    return () => painter.current?.stop();
  }, [canvas]);

  const lastView = useRef('');
  const glideTo = useEffectEvent((target: typeof pixels) => {
    const view = JSON.stringify([width, height, zoom]);
    const moved = lastView.current !== view;
    lastView.current = view;
    const jumps = moved || prefersReducedMotion();
    painter.current!.glideTo(target, jumps ? 0 : (source.glideMs ?? GLIDE_MS));
  });
  useEffect(() => glideTo(pixels), [pixels]);

  useEffect(() => {
    const lit = [selected, hovered].filter((index) => index !== null);
    painter.current!.show({
      size: [width, height],
      theme,
      radius,
      litRadius,
      dots,
      found,
      dimmed: selected !== null,
      lit: lit.map((index) => [index, sample[index].partner]),
    });
  }, [width, height, theme, radius, litRadius, dots, found, selected, hovered, sample]);

  return { width, height, project, pixels };
}
