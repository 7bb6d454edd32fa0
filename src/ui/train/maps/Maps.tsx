/** The style map and the content map, side by side, with their key and search. */
import { CircleSlash, ChartScatter, Search, X } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { laidOut, SPACES, type Frame, type Space } from '../../../evaluation/frame.ts';
import { columnsOf } from '../../../storage/history.ts';
import { studio } from '../../../studio/studio.ts';
import {
  Button,
  Empty,
  formatCount,
  formatNumber,
  Loading,
  Select,
  useAsync,
} from '../../kit/index.ts';
import { FigureActions } from '../../plots/FigureActions.tsx';
import { mapChart } from '../../plots/map-chart.ts';
import { pointAt, type Point } from '../../plots/map/geometry.ts';
import { selectedRun, useStudio } from '../../useStudio.ts';
import { firstMix, readPart } from '../mixer/mix.ts';
import { useColourBy, useFound, useScene, type Scene } from '../scene.ts';
import { setView, useView } from '../view.ts';
import { colourByColumn, type ColourBy } from './columns.ts';
import { MapCanvas } from './MapCanvas.tsx';
import { MapLegend } from './MapLegend.tsx';
import { shadingOf } from './shading.ts';
import './maps.css';

const WORDS = {
  style: { title: 'Style space', hope: 'should split' },
  content: { title: 'Content space', hope: 'should mix' },
};

const COLOURINGS: { value: ColourBy; label: string }[] = [
  { value: 'style', label: 'Colour by style' },
  { value: 'length', label: 'Colour by length' },
  { value: 'confidence', label: 'Colour by probe confidence' },
];

const LAYOUTS = { tsne: 't-SNE', principal: 'PCA' };

const HOW_DRAWN =
  't-SNE keeps neighbours together, and evens out crowding. PCA projects on the first two principal components, which shows the shape of a thin space.';

interface MapsProps {
  /** Puts a probe's score under each map, for when the scorecard is out of view. */
  withScores: boolean;
  /** Laid over the maps' foot. */
  children?: ReactNode;
}

export function Maps({ withScores, children }: MapsProps): ReactNode {
  const pins = usePins();
  const { frame } = useScene();
  return (
    <section className="maps card" aria-label="Maps">
      {frame ? (
        <>
          {SPACES.map((space) => (
            <MapFigure key={space} {...{ frame, space, withScores }} pin={pins?.[space] ?? null} />
          ))}
          <MapTools frame={frame} />
          {children}
        </>
      ) : (
        <NoMapsYet />
      )}
    </section>
  );
}

/** Where the mixer's sentence lies. A new one can be placed only on the newest maps. */
function usePins(): Record<Space, Point | null> | null {
  const { record, sample, frame, newest } = useScene();
  const text = useView((view) => readPart(view.mix?.content ?? ''));
  const layout = useView((view) => view.layout);
  const known = text ? sample.findIndex((sentence) => sentence.text === text) : -1;
  const placeable = text && known < 0 && newest && frame === newest;
  const placed = useAsync(
    placeable
      ? [record.id, newest.step, newest.maps.content.positions[0], layout, text].join()
      : null,
    () => studio.place(record.id, text, layout),
    250,
  );
  if (known < 0 || !frame) return placed.value ?? null;
  const { style, content } = frame.maps;
  return {
    style: style && pointAt(laidOut(style, layout).positions, known),
    content: pointAt(laidOut(content, layout).positions, known),
  };
}

function takeStyleOf(scene: Scene, index: number): void {
  const styleSentence = scene.sample[index].text;
  // Retrieval is slow, and can give only a whole style.
  if (!styleSentence || scene.retrieves) return;
  const mix = useView.getState().mix ?? firstMix(scene);
  setView({ mix: { ...mix, styleFrom: 'sentence', styleSentence } });
}

interface MapFigureProps extends MapsProps {
  frame: Frame;
  space: Space;
  pin: Point | null;
}

function MapFigure({ frame, space, pin, withScores }: MapFigureProps): ReactNode {
  const scene = useScene();
  const { record, sample, styles } = scene;
  const layout = useView((view) => view.layout);
  const stored = frame.maps[space];
  const map = useMemo(() => stored && laidOut(stored, layout), [stored, layout]);
  const { title, hope } = WORDS[space];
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
  const probe = frame.scores[space]?.linearProbe;
  return (
    <figure className="figure column map" aria-label={title}>
      <div className="figure-head">
        <strong>{title}</strong>
        <span className="muted truncate">{hope}</span>
        <FigureActions
          title={title}
          chart={() => mapChart({ title, ...origin, map, sample, styles, shading })}
        />
      </div>
      <MapCanvas
        label={`${title} map`}
        {...{ map, shading, pin }}
        onPick={(index) => space === 'style' && takeStyleOf(scene, index)}
      />
      {withScores && probe && (
        <p className="map-score small muted">
          A new probe finds the style: <b className="number">{formatNumber(probe.value, 2)}</b>{' '}
          (chance {formatNumber(probe.chance, 2)})
        </p>
      )}
    </figure>
  );
}

function MapTools({ frame }: { frame: Frame }): ReactNode {
  const { sample } = useScene();
  const colourBy = useColourBy();
  const layout = useView((view) => view.layout);
  const search = useView((view) => view.search);
  const found = useFound();
  const shading = shadingOf(colourBy, sample, frame.maps.content);
  const columns = useMemo(() => columnsOf({ sample }), [sample]);
  const colourings = [
    ...COLOURINGS,
    ...columns.map((name) => ({ value: colourByColumn(name), label: `Colour by “${name}”` })),
  ];
  return (
    <div className="map-tools row wrap">
      <MapLegend shading={shading} />
      {found && (
        <Button
          variant="quiet"
          size="small"
          icon={X}
          title="Show all again"
          onClick={() => setView({ lassoed: null, search: '' })}
        >
          {formatCount(found.length)} found
        </Button>
      )}
      {frame.maps.content.principal && (
        <Select
          className="inline-select"
          aria-label="Layout"
          title={HOW_DRAWN}
          options={LAYOUTS}
          value={layout}
          onChange={(chosen) => setView({ layout: chosen })}
        />
      )}
      <Select
        className="inline-select map-colouring truncate"
        aria-label="Colour by"
        options={colourings}
        value={colourBy}
        onChange={(chosen) => setView({ colourBy: chosen })}
      />
      <label className="map-search row small muted">
        <Search aria-hidden />
        <input
          type="search"
          dir="auto"
          aria-label="Search the sentences"
          placeholder="Search"
          value={search}
          onChange={(event) => setView({ search: event.target.value })}
          onKeyDown={({ key }) => key === 'Enter' && setView({ tab: 'sentences' })}
        />
      </label>
    </div>
  );
}

function NoMapsYet(): ReactNode {
  const coming = useStudio((state) => {
    const run = selectedRun(state);
    return !run?.history || run.status === 'preparing' || run.status === 'training';
  });
  if (coming) return <Loading>Mapping the held-out sentences</Loading>;
  return (
    <Empty icon={ChartScatter} title="Nothing is mapped yet">
      Once this run trains, held-out sentences appear here twice: by their style vector, where the
      styles should split, and by their content vector, where they should mix.
    </Empty>
  );
}
