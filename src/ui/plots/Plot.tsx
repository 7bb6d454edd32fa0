/** The drawing alone, filling the room that it is given. */
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { messageOf } from '../../support/errors.ts';
import { Empty } from '../kit/index.ts';
import { useTheme } from '../theme/theme.ts';
import type { Chart } from './chart.ts';
import { drawChart, eraseChart } from './draw.ts';
import { COMPACT_MARGIN } from './traces.ts';
import { useSize } from './useSize.ts';

interface PlotProps {
  chart: Chart;
  compact?: boolean;
  /** An x to mark on a compact plot with a fixed range. Moving it redraws nothing. */
  cursor?: number | null;
}

export function Plot({ chart, compact = false, cursor = null }: PlotProps): ReactNode {
  const room = useRef<HTMLDivElement>(null);
  const paper = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(room);
  const theme = useTheme();
  const [error, setError] = useState<string | null>(null);

  useEffect(() => {
    if (width === 0 || height === 0) return undefined;
    const stale = new AbortController();
    drawChart(paper.current!, { chart, theme, compact, width, height }, stale.signal).then(
      () => setError(null),
      (cause: unknown) => setError(messageOf(cause)),
    );
    return () => stale.abort();
  }, [chart, theme, compact, width, height]);

  useEffect(() => {
    const element = paper.current!;
    return () => eraseChart(element);
  }, []);

  const { l, r, t, b } = COMPACT_MARGIN;
  const [from, to] = chart.x.range ?? [0, 1];
  return (
    <div ref={room} className="plot">
      <div ref={paper} className="plot-paper" aria-hidden />
      {cursor !== null && (
        <div className="plot-area" style={{ inset: `${t}em ${r}em ${b}em ${l}em` }}>
          <div
            className="plot-cursor"
            style={{ left: `${(100 * (cursor - from)) / (to - from)}%` }}
          />
        </div>
      )}
      {error && <Empty title="The plot could not be drawn">{error}</Empty>}
    </div>
  );
}
