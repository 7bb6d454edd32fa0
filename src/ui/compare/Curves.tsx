/** Each score over training. */
import { useMemo, type ReactNode } from 'react';
import { Card } from '../kit/index.ts';
import { Figure } from '../plots/Figure.tsx';
import { curveCharts } from './charts.ts';
import type { Variant } from './variants.ts';

export function Curves({ variants }: { variants: Variant[] }): ReactNode {
  const figures = useMemo(() => curveCharts(variants), [variants]);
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
