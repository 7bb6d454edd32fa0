/** Zooming and panning a map: by wheel or pinch, by dragging with Shift, by keys and by buttons. */
import { Minus, Plus, Scan } from 'lucide-react';
import { useEffect, useState, type KeyboardEvent, type ReactNode, type RefObject } from 'react';
import { IconButton } from '../../kit/index.ts';
import type { Point } from '../../plots/map/geometry.ts';
import { MOST_ZOOM, panned, WHOLE_MAP, zoomed, type Zoom } from '../../plots/map/zoom.ts';

const STEP = 1.6;
const PIXELS_TO_DOUBLE = 250;
const PAN_BY_KEY = 0.15;

interface Zooming {
  zoom: Zoom;
  /** In shares of the map's box. */
  pan(by: Point): void;
  /** False for a key that is not its own. `direction` is an arrow's. */
  takesKey(event: KeyboardEvent, direction?: Point): boolean;
  buttons: ReactNode;
}

export function useZoom(canvas: RefObject<HTMLCanvasElement | null>): Zooming {
  const [zoom, setZoom] = useState(WHOLE_MAP);
  const by = (factor: number): void => setZoom((now) => zoomed(now, factor));
  const pan = (shift: Point): void => setZoom((now) => panned(now, shift));

  // React's own wheel listener is passive, and could not stop the page from zooming too.
  useEffect(() => {
    const element = canvas.current!;
    const onWheel = (event: WheelEvent): void => {
      // Where there is a page to scroll, the wheel stays its own. A pinch comes with Ctrl.
      const { scrollHeight, clientHeight } = element.closest('main')!;
      if (!event.ctrlKey && (window !== window.top || scrollHeight > clientHeight)) return;
      event.preventDefault();
      const at: Point = [event.offsetX / element.clientWidth, event.offsetY / element.clientHeight];
      setZoom((now) => zoomed(now, 2 ** (-event.deltaY / PIXELS_TO_DOUBLE), at));
    };
    element.addEventListener('wheel', onWheel, { passive: false });
    return () => element.removeEventListener('wheel', onWheel);
  }, [canvas]);

  function takesKey(
    { key, shiftKey, ctrlKey, metaKey }: KeyboardEvent,
    direction?: Point,
  ): boolean {
    const factor = { '+': STEP, '=': STEP, '-': 1 / STEP, '0': 0 }[key];
    if (ctrlKey || metaKey) return false;
    if (factor !== undefined) by(factor);
    else if (direction && shiftKey) pan([-PAN_BY_KEY * direction[0], -PAN_BY_KEY * direction[1]]);
    else return false;
    return true;
  }

  const buttons = (
    <div className="map-zoom row" data-zoomed={zoom.scale > 1 || undefined}>
      {zoom.scale > 1 && (
        <>
          <span className="small muted">Shift-drag moves it</span>
          <IconButton size="small" icon={Scan} label="Show all of it" onClick={() => by(0)} />
          <IconButton size="small" icon={Minus} label="Zoom out" onClick={() => by(1 / STEP)} />
        </>
      )}
      <IconButton
        size="small"
        icon={Plus}
        label="Zoom in"
        disabled={zoom.scale === MOST_ZOOM}
        onClick={() => by(STEP)}
      />
    </div>
  );
  return { zoom, pan, takesKey, buttons };
}
