/** A rewrite, with its new words marked and the words that it dropped struck out. */
import { TriangleAlert } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { slipsOf, type NameTest } from '../../../text/meaning.ts';
import { Text } from '../../kit/index.ts';
import { passagesOf } from './changes.ts';

export function Changed({ source, text }: { source: string; text: string }): ReactNode {
  if (!text.trim()) return <span className="muted small">The model wrote nothing.</span>;
  return (
    <Text>
      {passagesOf(source, text).map(({ surface, spaceBefore, change }, index) => (
        <Fragment key={index}>
          {spaceBefore && ' '}
          {change === 'kept' && surface}
          {change === 'new' && <mark className="changed">{surface}</mark>}
          {change === 'dropped' && <del className="dropped">{surface}</del>}
        </Fragment>
      ))}
    </Text>
  );
}

interface SlipsProps {
  source: string;
  text: string;
  isName: NameTest;
}

/** Warns of a negation, name or number that the rewrite did not keep. */
export function Slips({ source, text, isName }: SlipsProps): ReactNode {
  const said = slipsOf(source, text, isName)
    .map(({ kind, word }) => `${kind === 'added negation' ? 'adds' : 'loses'} “${word}”`)
    .join(', ');
  return (
    said && (
      <span className="slips row" role="note" title={`This may change the meaning: it ${said}.`}>
        <TriangleAlert aria-hidden />
        <span className="truncate">{said}</span>
      </span>
    )
  );
}
