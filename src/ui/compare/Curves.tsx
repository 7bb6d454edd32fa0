/** Each score over training: a line for each variant's mean, in a band of its spread. */
import { useMemo, type ReactNode } from 'react';
import type { Frame } from '../../analysis/frame.ts';
import { Card } from '../kit/index.ts';
import type { Chart, Series } from '../plots/chart.ts';
import { Figure } from '../plots/Figure.tsx';
import { nameOf } from './measures.ts';
import { chanceOf, measuresOf } from './tables.ts';
import { curveOf, type Variant } from './variants.ts';

/** Colour alone must not tell two lines apart. */
const DASHES = [undefined, 'dash', 'dot'] as const;

function linesOf(variants: Variant[], read: (frame: Frame) => number | undefined): Series[] {
  return variants.flatMap((variant): Series[] => {
    const points = curveOf(variant, read);
    const edge = (side: number): number[] => points.map((p) => p.mean + side * (p.deviation ?? 0));
    if (points.length === 0) return [];
    return [
      {
        name: variant.name,
        kind: 'line',
        colour: variant.index,
        dash: DASHES[variant.index % DASHES.length],
        x: points.map(({ step }) => step),
        y: edge(0),
        ...(points.some(({ n }) => n > 1) && { low: edge(-1), high: edge(1) }),
      },
    ];
  });
}

function chartsOf(variants: Variant[]): { chart: Chart; note: string }[] {
  const x = { label: 'Step' };
  const scores = measuresOf(variants).map((measure) => {
    const chance = chanceOf(variants, measure);
    const chart: Chart = {
      title: nameOf(measure),
      x,
      y: { label: measure.label, range: [-0.1, 1.02] },
      series: linesOf(variants, (frame) => measure.read(frame.scores)?.value),
      rules: chance === null ? [] : [{ y: chance, label: 'chance' }],
    };
    return { chart, note: `${measure.aim} is good` };
  });
  const loss: Chart = {
    title: 'Reconstruction loss',
    x,
    y: { label: 'loss a token' },
    series: linesOf(variants, (frame) => frame.losses.reconstruction),
  };
  return loss.series.length > 0 ? [...scores, { chart: loss, note: 'low is good' }] : scores;
}

export function Curves({ variants }: { variants: Variant[] }): ReactNode {
  const figures = useMemo(() => chartsOf(variants), [variants]);
  return (
    <Card title="Over training">
      <div className="curve-grid">
        {figures.map(({ chart, note }) => (
          <Figure key={chart.title} chart={chart} note={note} height={16} />
        ))}
      </div>
    </Card>
  );
}
