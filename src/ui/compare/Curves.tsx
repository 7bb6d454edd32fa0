/** Each score over training. */
import { useMemo, type ReactNode } from 'react';
import { Card } from '../kit/index.ts';
import { Figure } from '../plots/Figure.tsx';
import { Legend } from '../plots/Legend.tsx';
import { curveCharts } from './charts.ts';
import type { Variant } from './variants.ts';

export function Curves({ variants }: { variants: Variant[] }): ReactNode {
  const figures = useMemo(() => curveCharts(variants), [variants]);
  const [fullest] = figures
    .map(({ chart }) => chart.series)
    .toSorted((a, b) => b.length - a.length);
  return (
    <Card title="Over training">
      <div className="curve-legend">
        <Legend series={fullest} />
      </div>
      <div className="curve-grid">
        {figures.map(({ chart, note }) => (
          <Figure key={chart.title} chart={chart} note={note} height={15} />
        ))}
      </div>
    </Card>
  );
}
