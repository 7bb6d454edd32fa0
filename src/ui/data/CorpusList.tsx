/** The list of corpora in this browser. */
import { BookOpen, FileSearch, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../kit/index.ts';
import { useStudio } from '../useStudio.ts';
import { isBegun, show, useNewCorpus } from './new-corpus.ts';

export function CorpusList({ shownId }: { shownId: string | null }): ReactNode {
  const begun = useNewCorpus(isBegun);
  const corpora = useStudio((state) => state.corpora);
  return (
    <nav className="data-list card" aria-label="Corpora">
      <h2 className="eyebrow">Corpora</h2>
      <ul>
        <li>
          <button type="button" aria-current={shownId === null} onClick={() => show(null)}>
            {begun ? <FileSearch aria-hidden /> : <Plus aria-hidden />}
            <span>New corpus</span>
            {begun && <span className="small muted">not stored yet</span>}
          </button>
        </li>
        {corpora.map(({ id, name, styles, paired }) => (
          <li key={id}>
            <button
              type="button"
              title={name}
              aria-current={id === shownId}
              onClick={() => show(id)}
            >
              <BookOpen aria-hidden />
              <bdi className="truncate">{name}</bdi>
              <span className="small muted">
                {plural(styles.length, 'style')}, {paired ? 'paired' : 'no pairs'}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </nav>
  );
}
