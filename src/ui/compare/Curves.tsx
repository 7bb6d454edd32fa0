/** Each score over training. */
import { greatest } from 'd3-array';
import { useMemo, type ReactNode } from 'react';
import { Card } from '../kit/index.ts';
import { Figure } from '../plots/Figure.tsx';
import { Legend } from '../plots/Legend.tsx';
import { curveCharts } from './charts.ts';
import type { Variant } from './variants.ts';

export function Curves({ variants }: { variants: Variant[] }): ReactNode {
  const figures = useMemo(() => curveCharts(variants), [variants]);
  const fullest = greatest(figures, ({ chart }) => chart.series.length)!;
  return (
    <Card title="Over training">
      <div className="curve-legend">
        <Legend series={fullest.chart.series} />
      </div>
      <div className="curve-grid">
        {figures.map(({ chart, note }) => (
          <Figure key={chart.title} chart={chart} note={note} height={15} />
        ))}
      </div>
    </Card>
  );
}
