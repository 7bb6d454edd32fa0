/** The first screen's ornament: two styles twisted together, coming apart. It shows no data. */
import type { ReactNode } from 'react';
import { range } from '../../support/arrays.ts';
import { Random } from '../../support/random.ts';
import { markerOf } from '../theme/markers.ts';
import { cssColour } from '../theme/theme.ts';

const [WIDTH, HEIGHT, MARKS] = [1000, 220, 640];

const random = new Random(1, 'braid');
const marks = range(MARKS).map((index) => {
  const style = index % 2;
  const along = index / MARKS;
  const loose = Math.min(1, Math.max(0, (along - 0.42) / 0.42));
  const apart = loose * loose * (3 - 2 * loose);
  // The twist slows to a stop as the strands part.
  const twist = Math.cos(4.5 * Math.PI * (1 - Math.min(1, along / 0.8)) ** 1.25);
  const offset = (style === 0 ? -1 : 1) * twist * (24 + 38 * apart);
  const x = along * WIDTH + 4 * random.normal();
  const y = HEIGHT / 2 + offset + (10 + 16 * apart) * (random.uniform() - random.uniform());
  const transform = `translate(${x} ${y}) scale(${2.4 + 1.6 * along})`;
  return (
    <path key={index} d={markerOf(style).path} fill={cssColour(style)} transform={transform} />
  );
});

export function Braid(): ReactNode {
  return (
    <div className="braid" aria-hidden>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} opacity={0.85}>
        {marks}
      </svg>
      <span className="sentence" style={{ top: '-4%' }}>
        Thou shalt not steal.
      </span>
      <span className="sentence" style={{ bottom: '-4%' }}>
        You shall not steal.
      </span>
    </div>
  );
}
