/** Whom a corpus from the catalogue is by, and on what terms it may be used. */
import type { ReactNode } from 'react';

export function Credit({ credit, terms }: { credit: string; terms: string }): ReactNode {
  return (
    <p className="small muted">
      <strong>Credit</strong> {credit} <strong>Terms</strong> {terms}
    </p>
  );
}
