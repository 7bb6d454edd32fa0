/** The Data page: the corpora in this browser, and beside them one of those or a new one. */
import { useEffect, useRef, type ReactNode } from 'react';
import { attempt } from '../kit/index.ts';
import { useStudio } from '../useStudio.ts';
import { transferredFiles } from './gather.ts';
import { pastedFile, receive, useIntake } from './intake.ts';
import { PreviewPane } from './PreviewPane.tsx';
import { Shelf } from './Shelf.tsx';
import { StoredPane } from './StoredPane.tsx';
import { WaysIn } from './WaysIn.tsx';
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
  const shownId = useIntake((state) => state.shownId);
  const isBegun = useIntake(({ files, entry }) => files.length > 0 || entry !== null);
  const shown = useStudio(({ corpora }) => corpora.find(({ id }) => id === shownId));
  useEffect(() => {
    addEventListener('paste', takePaste);
    return () => removeEventListener('paste', takePaste);
  }, []);

  // The button that leads to another view goes with the old one, and would take the focus along.
  const pane = useRef<HTMLDivElement>(null);
  const view = shown?.id ?? isBegun;
  const lastView = useRef(view);
  useEffect(() => {
    if (lastView.current === view) return;
    lastView.current = view;
    pane.current?.closest('main')?.scrollTo(0, 0);
    if (document.activeElement === document.body) pane.current?.focus({ preventScroll: true });
  }, [view]);

  const arriving = isBegun ? <PreviewPane /> : <WaysIn />;
  return (
    <div className="data">
      <Shelf shownId={shown?.id ?? null} isBegun={isBegun} />
      <div className="data-pane stack" ref={pane} tabIndex={-1}>
        {shown ? <StoredPane key={shown.id} corpus={shown} /> : arriving}
      </div>
    </div>
  );
}
