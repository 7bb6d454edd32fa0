/** Takes files that are dropped on any page: a corpus goes to the preview, and a run is opened. */
import { FileUp } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { attempt } from '../kit/index.ts';
import { transferredFiles } from './browser-files.ts';
import { receive } from './new-corpus.ts';
import './drop.css';

/** A dialog or a field that takes files of its own is left to do so. */
function isOurs({ dataTransfer, target }: DragEvent): boolean {
  const isTaken = target instanceof Element && target.closest('[data-own-drop]') !== null;
  return !isTaken && (dataTransfer?.types.includes('Files') ?? false);
}

export function DropAnywhere(): ReactNode {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', hear: (event: DragEvent) => void): void =>
      addEventListener(type, hear, { capture: true, signal: listening.signal });
    let depth = 0;
    addEventListener('dragenter', () => depth++, { capture: true, signal: listening.signal });
    on('dragover', (event) => {
      setOver(isOurs(event));
      if (isOurs(event)) event.preventDefault();
    });
    // Each element that the pointer crosses is entered before the last one is left.
    on('dragleave', () => {
      depth = Math.max(0, depth - 1);
      if (depth === 0) setOver(false);
    });
    on('drop', (event) => {
      depth = 0;
      setOver(false);
      if (!isOurs(event)) return;
      event.preventDefault();
      const files = transferredFiles(event.dataTransfer!);
      attempt(async () => receive(await files));
    });
    return () => listening.abort();
  }, []);

  return (
    isOver && (
      <div className="drop-anywhere" aria-hidden>
        <p className="row">
          <FileUp />
          Drop a corpus or a saved run
        </p>
      </div>
    )
  );
}
