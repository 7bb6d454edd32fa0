/** A chart with its title, legend, table twin and export menu. */
import type { ReactNode } from 'react';
import type { Chart } from './chart.ts';
import { FigureActions } from './FigureActions.tsx';
import { Legend } from './Legend.tsx';
import { Plot } from './Plot.tsx';

interface FigureProps {
  /** Each new object is drawn afresh, so memoise it. */
  chart: Chart;
  /** A few words beside the title, such as which way is good. */
  note?: ReactNode;
  /** In rem. Without it, the figure fills the height of its parent. */
  height?: number;
  /** Stands in the legend's place. */
  legend?: ReactNode;
  /** The drawing, if it is not to be plotly's. */
  children?: ReactNode;
}

export function Figure({ chart, note, height, legend, children }: FigureProps): ReactNode {
  return (
    <figure
      className="figure column"
      aria-label={chart.title}
      style={{ height: height && `${height}rem` }}
    >
      <div className="figure-head">
        <strong className="truncate">{chart.title}</strong>
        {note && <span className="small muted truncate">{note}</span>}
        <FigureActions title={chart.title} chart={() => chart} />
      </div>
      {legend ?? <Legend series={chart.series} />}
      {children ?? <Plot chart={chart} />}
    </figure>
  );
}
