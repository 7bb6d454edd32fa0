/** The style map and the content map, side by side, with their key and search. */
import { ChartScatter } from 'lucide-react';
import type { ReactNode } from 'react';
import { laidOut, SPACES, type Space, type SpaceScores } from '../../../evaluation/frame.ts';
import { studio } from '../../../studio/studio.ts';
import { Empty, formatNumber, Loading, useAsync } from '../../kit/index.ts';
import { pointAt, type Point } from '../../plots/map/geometry.ts';
import { selectedRun, useStudio } from '../../useStudio.ts';
import { firstMix, readPart } from '../mixer/mix.ts';
import { useScene, type Scene } from '../scene.ts';
import { setView, useView } from '../view.ts';
import { MapFigure } from './MapFigure.tsx';
import { MapTools } from './MapTools.tsx';

interface MapsProps {
  /** Puts a probe's score under each map, for when the scorecard is out of view. */
  withScores: boolean;
  /** Laid over the maps' foot. */
  children?: ReactNode;
}

export function Maps({ withScores, children }: MapsProps): ReactNode {
  const pins = usePins();
  const scene = useScene();
  const { frame } = scene;
  return (
    <section className="maps card" aria-label="Maps">
      {frame ? (
        <>
          {SPACES.map((space) => (
            <MapFigure
              key={space}
              {...{ frame, space }}
              pin={pins?.[space]}
              onPick={(index) => space === 'style' && takeStyleOf(scene, index)}
            >
              {withScores && <Probe scores={frame.scores[space]} />}
            </MapFigure>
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

function Probe({ scores }: { scores: SpaceScores | null }): ReactNode {
  if (!scores) return null;
  const { value, chance } = scores.linearProbe;
  return (
    <p className="map-score small muted">
      A new probe finds the style: <b className="number">{formatNumber(value, 2)}</b> (chance{' '}
      {formatNumber(chance, 2)})
    </p>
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
