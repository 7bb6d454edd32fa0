/** One map that can be hovered, clicked, lassoed, zoomed and walked with the arrow keys. */
import { useRef, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import type { SpaceMap } from '../../../evaluation/frame.ts';
import type { Shading } from '../../plots/map-chart.ts';
import {
  enclosedBy,
  nearestTo,
  nextToward,
  pointAt,
  type Point,
} from '../../plots/map/geometry.ts';
import { usePaintedMap } from '../../plots/map/usePaintedMap.ts';
import type { Size } from '../../plots/useSize.ts';
import { replayFrameMs } from '../playback.ts';
import { useFound, useScene } from '../scene.ts';
import { setView, useView } from '../view.ts';
import { Pair } from './Sentence.tsx';
import { useZoom } from './useZoom.tsx';

const REACH = 14;
/** A drag that never gets this far from its start is a click. */
const LEAST_LASSO = 8;

const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const pointOf = ({ nativeEvent: event }: PointerEvent): Point => [event.offsetX, event.offsetY];

interface MapCanvasProps {
  label: string;
  map: SpaceMap;
  shading: Shading | null;
  /** Where the mixer's sentence lies, in the map's own units. */
  pin: Point | null;
  /** Called with a sentence that was clicked, or walked to. */
  onPick?: (index: number) => void;
}

export function MapCanvas({ label, map, shading, pin, onPick }: MapCanvasProps): ReactNode {
  const { sample } = useScene();
  const canvas = useRef<HTMLCanvasElement>(null);
  const selected = useView((view) => view.selected);
  const hovered = useView((view) => view.hovered);
  const replaying = useView((view) => view.replaying);
  const found = useFound();
  const { zoom, pan, takesKey, buttons } = useZoom(canvas);
  const { width, height, project, pixels } = usePaintedMap(canvas, {
    map,
    sample,
    shading,
    found,
    selected,
    hovered,
    zoom,
    // A replay's glides overlap, so that the dots never come to rest between frames.
    glideMs: replaying ? 1.5 * replayFrameMs() : undefined,
  });

  const [lasso, setLasso] = useState<Point[] | null>(null);
  /** Where the map is held while it is dragged. */
  const grip = useRef<Point>(null);
  const [pointing, setPointing] = useState(false);

  const isInView = ([x, y]: Point): boolean => x >= 0 && x <= width && y >= 0 && y <= height;

  function pick(index: number): void {
    setView({ selected: index });
    onPick?.(index);
  }

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    // A click leaves the focus nowhere, so that every key is the presenter's again.
    (document.activeElement as HTMLElement).blur();
    event.currentTarget.setPointerCapture(event.pointerId);
    if (event.shiftKey) grip.current = pointOf(event);
    else setLasso([pointOf(event)]);
  }

  function onPointerMove(event: PointerEvent): void {
    if (grip.current) {
      const [[x, y], [fromX, fromY]] = [pointOf(event), grip.current];
      grip.current = [x, y];
      return pan([(x - fromX) / width, (y - fromY) / height]);
    }
    if (lasso) return setLasso([...lasso, pointOf(event)]);
    setPointing(true);
    return setView({ hovered: nearestTo(pixels, pointOf(event), REACH) });
  }

  function onPointerUp(event: PointerEvent): void {
    if (!lasso) return;
    setLasso(null);
    const [x, y] = lasso[0];
    if (lasso.some((point) => Math.hypot(point[0] - x, point[1] - y) > LEAST_LASSO)) {
      const lassoed = enclosedBy(pixels, lasso);
      if (lassoed.length === 0) setView({ lassoed: null });
      else setView({ lassoed, tab: 'sentences', selected: null, hovered: null });
    } else {
      const nearest = nearestTo(pixels, pointOf(event), REACH);
      if (nearest === null) setView({ selected: null, lassoed: null });
      else pick(nearest);
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (takesKey(event, DIRECTIONS[event.key])) return event.preventDefault();
    if (Object.hasOwn(DIRECTIONS, event.key)) {
      const from: Point = selected === null ? [width / 2, height / 2] : pointAt(pixels, selected);
      const next = nextToward(pixels, from, DIRECTIONS[event.key]);
      if (next !== null) {
        pick(next);
        const at = pointAt(pixels, next);
        if (!isInView(at)) pan([0.5 - at[0] / width, 0.5 - at[1] / height]);
      }
    } else if (event.key === 'Escape' && (selected !== null || found)) {
      setView({ selected: null, lassoed: null, search: '' });
    } else return undefined;
    return event.preventDefault();
  }

  return (
    <div className="map-room">
      <canvas
        ref={canvas}
        className="fill"
        tabIndex={0}
        aria-label={`${label}. Arrow keys move from sentence to sentence, or with Shift move the map. Plus and minus zoom.`}
        onPointerDown={onPointerDown}
        onMouseDown={(event) => event.preventDefault()}
        onPointerMove={onPointerMove}
        onPointerUp={onPointerUp}
        onLostPointerCapture={() => (grip.current = null)}
        onPointerCancel={() => setLasso(null)}
        onPointerLeave={() => {
          setPointing(false);
          setView({ hovered: null });
        }}
        onKeyDown={onKeyDown}
      />
      {lasso && (
        <svg className="map-lasso fill" aria-hidden>
          <polygon points={lasso.join(' ')} />
        </svg>
      )}
      {buttons}
      {pin && isInView(project(pin)) && <Pin at={project(pin)} width={width} height={height} />}
      {pointing && hovered !== null && !lasso && (
        <Caption index={hovered} at={pointAt(pixels, hovered)} width={width} height={height} />
      )}
    </div>
  );
}

interface Place extends Size {
  at: Point;
}

/** Sliding by its own share of the way across keeps a label inside the map at either edge. */
const slide = (left: number, width: number): string => `${(-100 * left) / width}%`;

function Pin({ at: [left, top], width, height }: Place): ReactNode {
  return (
    <div className="map-pin" style={{ translate: `${left}px ${top}px` }}>
      <span data-below={top < height / 4 || undefined} style={{ translate: slide(left, width) }}>
        your sentence
      </span>
    </div>
  );
}

function Caption({ index, at: [left, top], width, height }: Place & { index: number }): ReactNode {
  const translate = `${slide(left, width)} ${top > height / 2 ? 'calc(-100% - 1em)' : '1em'}`;
  return (
    <div className="map-caption" role="tooltip" style={{ left, top, translate }}>
      <Pair index={index} />
    </div>
  );
}
