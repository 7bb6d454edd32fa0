/** The three buttons that bring text in: files, a folder, and a box to paste into. */
import { ClipboardPaste, FilePlus, FolderPlus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { GivenFile } from '../../storage/given-files.ts';
import { attempt, Button, Dialog, Field, FileButton } from '../kit/index.ts';
import { pickedFiles } from './browser-files.ts';
import { addFiles, pastedFile, receive } from './new-corpus.ts';

/** With `isAdding`, what is picked joins the files in the preview. */
export function Pickers({ isAdding = false }: { isAdding?: boolean }): ReactNode {
  const take = (files: GivenFile[]): void => attempt(() => (isAdding ? addFiles : receive)(files));
  const onFiles = (files: File[]): void => take(pickedFiles(files));
  const verb = isAdding ? 'Add' : 'Choose';
  const size = isAdding ? 'small' : undefined;
  return (
    <div className="data-buttons row wrap">
      <FileButton
        variant={isAdding ? undefined : 'primary'}
        size={size}
        icon={FilePlus}
        multiple
        onFiles={onFiles}
      >
        {verb} files
      </FileButton>
      <FileButton size={size} icon={FolderPlus} folder onFiles={onFiles}>
        {verb} a folder
      </FileButton>
      <Button
        size={size}
        icon={ClipboardPaste}
        dialog={(close) => <PasteDialog onPasted={take} onClose={close} />}
      >
        Paste text
      </Button>
    </div>
  );
}

interface PasteDialogProps {
  onPasted: (files: GivenFile[]) => void;
  onClose: () => void;
}

function PasteDialog({ onPasted, onClose }: PasteDialogProps): ReactNode {
  const [text, setText] = useState('');
  const [style, setStyle] = useState('');
  const read = (): void => {
    onClose();
    onPasted([pastedFile(text, style)]);
  };
  return (
    <Dialog
      title="Paste text"
      onClose={onClose}
      actions={
        <Button variant="primary" disabled={text.trim() === ''} onClick={read}>
          Read it
        </Button>
      }
    >
      <Field label="Text" help="Cells from a spreadsheet, JSON, or the sentences of one style.">
        <textarea
          // oxlint-disable-next-line jsx-a11y/no-autofocus -- the dialog is opened to paste here
          autoFocus
          dir="auto"
          rows={10}
          wrap="off"
          spellCheck={false}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </Field>
      <Field label="Style" help="Only if all of it is in one style. You can add the others next.">
        <input dir="auto" value={style} onChange={(event) => setStyle(event.target.value)} />
      </Field>
    </Dialog>
  );
}
