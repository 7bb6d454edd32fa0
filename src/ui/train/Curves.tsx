/** How the scores and losses have moved. */
import { useMemo, useState, useSyncExternalStore, type ReactNode } from 'react';
import { studioStore } from '../../studio/studio.ts';
import { EMPTY_HISTORY } from '../../storage/history.ts';
import type { LossPoint } from '../../storage/record.ts';
import { formatNumber, Select } from '../kit/index.ts';
import { Figure } from '../plots/Figure.tsx';
import { LivePlot } from '../plots/live/LivePlot.tsx';
import { selectedRun } from '../useStudio.ts';
import { highlighted, lossChart, probeChart, vMeasureChart, type Scored } from './curve-charts.ts';
import { useScene } from './scene.ts';

const LOSS_REDRAW_MS = 1500;

/** Maps that settle make new frames many times a second, with the scores that they had. */
function useScored(frames: Scored[]): Scored[] {
  const [kept, keep] = useState(frames);
  const same = kept.length === frames.length && kept.every((k, i) => k.scores === frames[i].scores);
  if (!same) keep(frames);
  return kept;
}

function onEachRedraw(look: () => void): () => void {
  const timer = setInterval(look, LOSS_REDRAW_MS);
  return () => clearInterval(timer);
}

function lossesNow(): LossPoint[] {
  return (selectedRun(studioStore.getState())?.history ?? EMPTY_HISTORY).losses;
}

export function Curves(): ReactNode {
  const scene = useScene();
  const { frame, newest, record } = scene;
  const frames = useScored(scene.frames);
  const { steps } = record.settings;
  const vMeasure = useMemo(() => vMeasureChart(frames, steps), [frames, steps]);
  const probes = useMemo(() => probeChart(frames, steps), [frames, steps]);
  const chance = newest?.scores.content.vMeasure.chance;
  const cursor = frame && frame !== newest ? frame.step : null;
  return (
    <section className="curves card" aria-label="Curves">
      <Figure chart={vMeasure} note={chance !== undefined && `chance ${formatNumber(chance, 2)}`}>
        <LivePlot chart={vMeasure} cursor={cursor} />
      </Figure>
      <Figure chart={probes}>
        <LivePlot chart={probes} cursor={cursor} />
      </Figure>
      <Losses cursor={cursor} />
    </section>
  );
}

function Losses({ cursor }: { cursor: number | null }): ReactNode {
  const { method, record } = useScene();
  const { steps } = record.settings;
  // Losses come many times a second, which is more often than is worth drawing.
  const points = useSyncExternalStore(onEachRedraw, lossesNow);
  const all = useMemo(() => {
    const ofMethod = method.phases(record.settings).flatMap(({ losses }) => losses);
    const added = (record.ownLosses ?? []).map((key) => ({ key, label: key }));
    return lossChart(points, [...ofMethod, ...added], steps);
  }, [points, method, record.settings, record.ownLosses, steps]);
  const [chosen, setChosen] = useState(0);
  const shown = useMemo(() => highlighted(all, chosen), [all, chosen]);
  const names = all.series.map(({ name }, value) => ({ value, label: name }));
  const choice = (
    <Select
      className="inline-select"
      aria-label="Loss to highlight"
      options={names.length > 0 ? names : [{ value: 0, label: 'none yet' }]}
      disabled={names.length === 0}
      value={chosen}
      onChange={setChosen}
    />
  );
  return (
    <Figure chart={all} legend={choice}>
      <LivePlot chart={shown} cursor={cursor} />
    </Figure>
  );
}
