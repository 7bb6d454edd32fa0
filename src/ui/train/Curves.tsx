/** How the scores and losses have moved. */
import { useMemo, useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { METHOD_ABOUTS } from '../../models/abouts.ts';
import { Figure } from '../plots/Figure.tsx';
import { FigureActions } from '../plots/FigureActions.tsx';
import { Plot } from '../plots/Plot.tsx';
import { selectedRun, useStudio } from '../useStudio.ts';
import { lossChart, probeChart, spotlit, vMeasureChart } from './curve-charts.ts';
import type { Scene } from './scene.ts';

export function Curves({ scene }: { scene: Scene }): ReactNode {
  const { frames, frame, newest, record } = scene;
  const { steps } = record.settings;
  const vMeasure = useMemo(() => vMeasureChart(frames, steps), [frames, steps]);
  const probes = useMemo(() => probeChart(frames, steps), [frames, steps]);
  const cursor = frame && frame !== newest ? frame.step : null;
  return (
    <section className="curves card" aria-label="Curves">
      <Figure chart={vMeasure} compact cursor={cursor} />
      <Figure chart={probes} compact cursor={cursor} />
      <Losses scene={scene} cursor={cursor} />
    </section>
  );
}

function Losses({ scene, cursor }: { scene: Scene; cursor: number | null }): ReactNode {
  const { steps, method } = scene.record.settings;
  const until = scene.newest?.step ?? 0;
  // Losses come many times a second. Taking them a frame at a time spares the redrawing.
  const points = useStudio(
    useShallow(
      (state) => selectedRun(state)?.history?.losses.filter(({ step }) => step <= until) ?? [],
    ),
  );
  const all = useMemo(
    () => lossChart(points, METHOD_ABOUTS[method], steps),
    [points, method, steps],
  );
  const [chosen, setChosen] = useState(0);
  const shown = useMemo(() => spotlit(all, chosen), [all, chosen]);
  return (
    <figure className="figure" aria-label={all.title}>
      <div className="figure-head">
        <strong>{all.title}</strong>
        <FigureActions title={all.title} chart={() => all} />
      </div>
      <select
        className="inline-select"
        aria-label="Loss to highlight"
        value={chosen}
        disabled={all.series.length === 0}
        onChange={(event) => setChosen(Number(event.target.value))}
      >
        {all.series.length === 0 && <option>none yet</option>}
        {all.series.map(({ name }, index) => (
          <option key={index} value={index}>
            {name}
          </option>
        ))}
      </select>
      <Plot chart={shown} compact cursor={cursor} />
    </figure>
  );
}
