/** One space's map under its name. */
import { CircleSlash } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { laidOut, type Frame, type Space } from '../../../evaluation/frame.ts';
import { Empty } from '../../kit/index.ts';
import { FigureActions } from '../../plots/FigureActions.tsx';
import { mapChart } from '../../plots/map-chart.ts';
import type { Point } from '../../plots/map/geometry.ts';
import { useColourBy, useScene } from '../scene.ts';
import { useView } from '../view.ts';
import { MapCanvas } from './MapCanvas.tsx';
import { shadingOf } from './shading.ts';
import './maps.css';

const WORDS = {
  style: { name: 'Style space', hope: 'should split' },
  content: { name: 'Content space', hope: 'should mix' },
};

interface MapFigureProps {
  frame: Frame;
  space: Space;
  /** Which run it is of, where there are several. */
  of?: string;
  pin?: Point | null;
  onPick?: (index: number) => void;
  /** Under the map. */
  children?: ReactNode;
}

export function MapFigure({
  frame,
  space,
  of,
  pin = null,
  onPick,
  children,
}: MapFigureProps): ReactNode {
  const { record, sample, styles } = useScene();
  const layout = useView((view) => view.layout);
  const stored = frame.maps[space];
  const map = useMemo(() => stored && laidOut(stored, layout), [stored, layout]);
  const { name, hope } = WORDS[space];
  const title = of ? `${name}, ${of}` : name;
  const colourBy = useColourBy();
  const shading = useMemo(() => map && shadingOf(colourBy, sample, map), [colourBy, sample, map]);
  if (!map) {
    return (
      <Empty icon={CircleSlash} title="No style space">
        This method does not read a style vector from a sentence.
      </Empty>
    );
  }

  const origin = { seed: record.settings.seed, step: frame.step };
  return (
    <figure className="figure column map" aria-label={title}>
      <div className="figure-head">
        <strong>{name}</strong>
        <span className="muted truncate">{of ?? hope}</span>
        <FigureActions
          title={title}
          chart={() => mapChart({ title, ...origin, map, sample, styles, shading })}
        />
      </div>
      <MapCanvas label={`${title} map`} {...{ map, shading, pin, onPick }} />
      {children}
    </figure>
  );
}
