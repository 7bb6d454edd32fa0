/** A map to look at and no more. It glides like the large ones, and costs training as little. */
import { useRef, type ReactNode } from 'react';
import type { SampleSentence, SpaceMap } from '../../../evaluation/frame.ts';
import { usePaintedMap } from './usePaintedMap.ts';

export function SmallMap(source: { map: SpaceMap; sample: SampleSentence[] }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  usePaintedMap(canvas, source);
  return (
    <div className="plot" aria-hidden>
      <canvas ref={canvas} className="fill" />
    </div>
  );
}
