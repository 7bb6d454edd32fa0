/** The Data page: the corpora in this browser, and beside them one of those or a new one. */
import { useEffect, useRef, type ReactNode } from 'react';
import { attempt } from '../kit/index.ts';
import { useStudio } from '../useStudio.ts';
import { transferredFiles } from './browser-files.ts';
import { isBegun, pastedFile, receive, useNewCorpus } from './new-corpus.ts';
import { PreviewPane } from './PreviewPane.tsx';
import { CorpusList } from './CorpusList.tsx';
import { StoredPane } from './StoredPane.tsx';
import { Sources } from './Sources.tsx';
import './data.css';

function takePaste({ clipboardData, target }: ClipboardEvent): void {
  if (!clipboardData || (target instanceof Element && target.closest('input, textarea'))) return;
  const [text, { files }] = [clipboardData.getData('text/plain'), clipboardData];
  // A spreadsheet copies its cells as text and as a picture of them too.
  if ([...files].some(({ type }) => !type.startsWith('image/'))) {
    const given = transferredFiles(clipboardData);
    attempt(async () => receive(await given));
  } else if (text.trim() !== '') receive([pastedFile(text)]);
}

export default function DataPage(): ReactNode {
  const shownId = useNewCorpus((state) => state.shownId);
  const begun = useNewCorpus(isBegun);
  const shown = useStudio(({ corpora }) => corpora.find(({ id }) => id === shownId));
  useEffect(() => {
    addEventListener('paste', takePaste);
    return () => removeEventListener('paste', takePaste);
  }, []);

  // The button that leads to another view goes with the old one, and would take the focus along.
  const pane = useRef<HTMLDivElement>(null);
  const view = shown?.id ?? begun;
  const lastView = useRef(view);
  useEffect(() => {
    if (lastView.current === view) return;
    lastView.current = view;
    pane.current?.closest('main')?.scrollTo(0, 0);
    if (document.activeElement === document.body) pane.current?.focus({ preventScroll: true });
  }, [view]);

  const arriving = begun ? <PreviewPane /> : <Sources />;
  return (
    <div className="data">
      <CorpusList shownId={shown?.id ?? null} />
      <div className="data-pane stack" ref={pane} tabIndex={-1}>
        {shown ? <StoredPane key={shown.id} corpus={shown} /> : arriving}
      </div>
    </div>
  );
}
