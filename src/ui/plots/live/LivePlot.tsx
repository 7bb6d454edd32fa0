/**
 * A small plot of lines that is redrawn while a model trains. It is plain SVG: plotly takes 20 to
 * 60 ms for any redraw, in one piece, which the page would feel. Enlarged or exported, it is plotly's.
 */
import { useRef, useState, type ReactNode, type SVGProps } from 'react';
import { formatCount, formatNumber } from '../../kit/index.ts';
import { cssColour } from '../../theme/theme.ts';
import type { Series } from '../chart.ts';
import { DASHES, LineKey } from '../Legend.tsx';
import { useSize, type Size } from '../useSize.ts';
import { bandPath, linePath, readingAt, scaleOf, ticksOf, type LineChart } from './geometry.ts';
import './live.css';

interface LivePlotProps {
  chart: LineChart;
  /** An x to mark. */
  cursor: number | null;
}

export function LivePlot({ chart, cursor }: LivePlotProps): ReactNode {
  const area = useRef<HTMLDivElement>(null);
  const size = useSize(area);
  const [pointed, setPointed] = useState<number | null>(null);
  const percent = scaleOf(chart.x, 0, 100);

  return (
    <div className="plot" aria-hidden>
      <div
        ref={area}
        className="live-area"
        onPointerMove={({ nativeEvent }) => setPointed(nativeEvent.offsetX / size.width)}
        onPointerLeave={() => setPointed(null)}
      >
        {size.width > 0 && <Drawing chart={chart} {...size} />}
        {cursor !== null && <div className="live-cursor" style={{ left: `${percent(cursor)}%` }} />}
        {pointed !== null && <Readout chart={chart} along={pointed} />}
      </div>
    </div>
  );
}

function Drawing({ chart, width, height }: Size & { chart: LineChart }): ReactNode {
  const [x, y] = [scaleOf(chart.x, 0, width), scaleOf(chart.y, height, 0)];
  return (
    <>
      <svg className="live-axes fill">
        {ticksOf(chart.y, 'y', height).map((tick) => (
          <g key={tick} transform={`translate(0 ${Math.round(y(tick)) + 0.5})`}>
            <path d={`M0 0H${width}`} />
            <text x="-0.4em" y="0.35em" textAnchor="end">
              {formatNumber(Number(tick.toPrecision(2)))}
            </text>
          </g>
        ))}
        {ticksOf(chart.x, 'x', width).map((tick) => (
          <text key={tick} x={x(tick)} y={height} dy="1.3em" textAnchor="middle">
            {formatNumber(tick)}
          </text>
        ))}
        {chart.rules?.map((rule) => (
          <g key={rule.label} transform={`translate(0 ${Math.round(y(rule.y)) + 0.5})`}>
            <path className="live-rule" d={`M0 0H${width}`} />
            <text x={width} y="1em" textAnchor="end">
              {rule.label}
            </text>
          </g>
        ))}
      </svg>
      <svg className="live-lines fill">
        {chart.series.map((series, index) => (
          <g key={index} color={cssColour(series.colour)}>
            <path className="live-band" d={bandPath(series, x, y)} />
            <path d={linePath(series, x, y)} {...strokeOf(series)} />
          </g>
        ))}
      </svg>
    </>
  );
}

function strokeOf({ y, dash }: Series): SVGProps<SVGPathElement> {
  if (y.length === 1) return { strokeWidth: 6, strokeLinecap: 'round' };
  return { strokeWidth: 2, strokeDasharray: dash && DASHES[dash] };
}

/** The values nearest to a share of the way `along` the plot. */
function Readout({ chart, along }: { chart: LineChart; along: number }): ReactNode {
  const [first, last] = chart.x.range;
  const reading = readingAt(chart, first + along * (last - first));
  if (!reading) return null;
  const at = scaleOf(chart.x, 0, 100)(reading.x);
  return (
    <>
      <div className="live-pointed" style={{ left: `${at}%` }} />
      <div className="live-readout number" style={{ left: `${at}%`, translate: `${-at}%` }}>
        <b>
          {chart.x.label} {formatCount(Math.round(reading.x))}
        </b>
        {reading.values.map(({ series, y }, index) => (
          <div key={index} className="style-tag">
            <LineKey {...series} /> {series.name}
            <span className="push">{formatNumber(y, 3)}</span>
          </div>
        ))}
      </div>
    </>
  );
}
