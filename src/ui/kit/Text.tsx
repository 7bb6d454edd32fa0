/** Users' sentences and the names of their styles, in any script and direction. */
import type { ReactNode } from 'react';
import { markerOf } from '../theme/markers.ts';
import { cssColour, type Colour } from '../theme/theme.ts';

/** A sentence of a corpus, set apart from the studio's own words. */
export function Text({ children }: { children: ReactNode }): ReactNode {
  return <bdi className="sentence">{children}</bdi>;
}

export function StyleMark({ index, colour }: { index: number; colour?: Colour }): ReactNode {
  return (
    <svg className="style-mark" viewBox="-1.35 -1.35 2.7 2.7" aria-hidden>
      <path d={markerOf(index).path} fill={cssColour(colour ?? index)} />
    </svg>
  );
}

export function StyleTag({ index, name }: { index: number; name: string }): ReactNode {
  return (
    <span className="style-tag">
      <StyleMark index={index} />
      <bdi className="truncate">{name}</bdi>
    </span>
  );
}
