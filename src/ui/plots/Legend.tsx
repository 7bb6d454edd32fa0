/** Which series is which. */
import type { ReactNode } from 'react';
import { StyleMark } from '../kit/index.ts';
import { cssColour } from '../theme/theme.ts';
import type { Series } from './chart.ts';

export const DASHES = { dash: '5 3', dot: '2 2' };

export function Legend({ series }: { series: Series[] }): ReactNode {
  return (
    <ul className="legend">
      {series.map(({ name, kind, colour, marker = 0, dash }, index) => (
        <li key={index} className="style-tag">
          {kind === 'line' ? (
            <LineKey colour={colour} dash={dash} />
          ) : (
            <StyleMark index={marker} colour={colour} />
          )}
          <bdi className="truncate">{name}</bdi>
        </li>
      ))}
    </ul>
  );
}

export function LineKey({ colour, dash }: Pick<Series, 'colour' | 'dash'>): ReactNode {
  return (
    <svg className="legend-line" viewBox="0 0 13 4" aria-hidden>
      <path d="M0 2H13" stroke={cssColour(colour)} strokeDasharray={dash && DASHES[dash]} />
    </svg>
  );
}
