/** What the reader and the check have to say, warnings first. */
import type { ReactNode } from 'react';
import type { LeftOut, Note, Remedy } from '../../corpus/log.ts';
import { Button, Callout, formatCount } from '../kit/index.ts';

const NOTES_SHOWN = 4;

interface NotesProps {
  notes: Note[];
  leftOut?: LeftOut[];
  /** Without it, remedies are not offered. */
  onRemedy?: (remedy: Remedy) => void;
}

export function Notes({ notes, leftOut = [], onRemedy }: NotesProps): ReactNode {
  const callouts = notes
    .toSorted((a, b) => b.tone.localeCompare(a.tone))
    .map(({ tone, text, remedy }, index) => (
      <Callout
        key={index}
        tone={tone}
        actions={
          remedy &&
          onRemedy && (
            <Button size="small" onClick={() => onRemedy(remedy)}>
              {remedy.label}
            </Button>
          )
        }
      >
        {text}
      </Callout>
    ));
  if (callouts.length + leftOut.length === 0) return null;
  const more = callouts.length > NOTES_SHOWN + 1 ? callouts.splice(NOTES_SHOWN) : [];
  return (
    <section className="data-notes" aria-label="Notes">
      {callouts}
      {more.length > 0 && (
        <details>
          <summary className="muted">{more.length} more notes</summary>
          <div className="data-notes">{more}</div>
        </details>
      )}
      {leftOut.length > 0 && (
        <Callout>
          {leftOut.map(({ reason, count, places }) => (
            <p key={reason}>
              Left out, {reason}: <strong>{formatCount(count)}</strong>{' '}
              <span className="small">({places.join('; ')})</span>
            </p>
          ))}
        </Callout>
      )}
    </section>
  );
}
