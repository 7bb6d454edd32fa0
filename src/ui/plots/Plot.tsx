/** A chart as plotly draws it, filling the room that it is given. */
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { messageOf } from '../../support/errors.ts';
import { Empty } from '../kit/index.ts';
import { useTheme } from '../theme/theme.ts';
import type { Chart } from './chart.ts';
import { drawChart, eraseChart } from './draw.ts';
import { useSize } from './useSize.ts';

export function Plot({ chart }: { chart: Chart }): ReactNode {
  const room = useRef<HTMLDivElement>(null);
  const paper = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(room);
  const theme = useTheme();
  const [error, setError] = useState<string | null>(null);

  useEffect(() => {
    if (width === 0 || height === 0) return undefined;
    const stale = new AbortController();
    drawChart(paper.current!, { chart, theme, width, height }, stale.signal).then(
      () => setError(null),
      (cause: unknown) => setError(messageOf(cause)),
    );
    return () => stale.abort();
  }, [chart, theme, width, height]);

  useEffect(() => {
    const element = paper.current!;
    return () => eraseChart(element);
  }, []);

  return (
    <div ref={room} className="plot">
      <div ref={paper} className="fill" aria-hidden />
      {error && <Empty title="The plot could not be drawn">{error}</Empty>}
    </div>
  );
}
