/** A rewrite, with the words that its source lacks marked. */
import { Fragment, type ReactNode } from 'react';
import { Text } from '../../kit/index.ts';
import { passagesOf } from './changes.ts';

export function Changed({ source, text }: { source: string; text: string }): ReactNode {
  if (!text.trim()) return <span className="muted small">The model wrote nothing.</span>;
  return (
    <Text>
      {passagesOf(source, text).map(({ surface, spaceBefore, changed }, index) => (
        <Fragment key={index}>
          {spaceBefore && ' '}
          {changed ? <mark className="changed">{surface}</mark> : surface}
        </Fragment>
      ))}
    </Text>
  );
}
