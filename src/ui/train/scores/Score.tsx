/** One score with all that is needed to judge it: its interval, chance, and where it began. */
import type { ReactNode } from 'react';
import type { Estimate } from '../../../math/intervals.ts';
import { formatCount, formatNumber } from '../../kit/index.ts';

const twoPlaces = (value: number): string => formatNumber(value, 2);
const brief = (value: number): string => twoPlaces(value).replace(/^0/, '').replace('1.00', '1');
const along = (value: number): string => `${100 * Math.min(1, Math.max(0, value))}%`;

interface ScoreProps {
  estimate: Estimate;
  stepZero?: Estimate | null;
  /** The same score after erasure, shown as well and never instead. */
  erased?: Estimate | null;
}

export function Score({ estimate, stepZero, erased }: ScoreProps): ReactNode {
  const { value, low, high, chance, n } = estimate;
  const details = [
    `95% interval ${twoPlaces(low)} to ${twoPlaces(high)}`,
    `chance ${twoPlaces(chance)}`,
    ...(stepZero ? [`step 0 ${twoPlaces(stepZero.value)}`] : []),
    `n = ${formatCount(n)}`,
  ].join(', ');
  return (
    <div className="score row wrap baseline number" title={details}>
      <strong>{twoPlaces(value)}</strong>
      <span className="score-interval" aria-hidden>
        {brief(low)}–{brief(high)}
      </span>
      <span className="visually-hidden">, {details}</span>
      <span className="gauge" aria-hidden>
        <i
          className="gauge-lead"
          style={{ left: along(Math.min(chance, value)), width: along(Math.abs(value - chance)) }}
        />
        <i className="gauge-chance" style={{ left: along(chance) }} />
        {stepZero && <i className="gauge-start" style={{ left: along(stepZero.value) }} />}
        <i className="gauge-now" style={{ left: along(value) }} />
      </span>
      {erased && <span className="score-erased small">erased {twoPlaces(erased.value)}</span>}
    </div>
  );
}

const MARKS = { now: 'now', start: 'step 0', chance: 'chance' };

export function GaugeKey(): ReactNode {
  return (
    <p className="gauge-key" aria-hidden>
      {Object.entries(MARKS).map(([mark, name]) => (
        <span key={mark} className="row">
          <i className={`gauge-${mark}`} /> {name}
        </span>
      ))}
      <span>a–b 95% interval</span>
    </p>
  );
}
