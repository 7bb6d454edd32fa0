/** Asks for a new name. */
import { useState, type ReactNode } from 'react';
import { attempt } from './async.ts';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { Field } from './Field.tsx';

interface RenameDialogProps {
  title: string;
  current: string;
  /** A failure becomes a notice. */
  onRename: (name: string) => unknown;
  onClose: () => void;
}

export function RenameDialog({ title, current, onRename, onClose }: RenameDialogProps): ReactNode {
  const [name, setName] = useState(current);
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(() => onRename(name.trim()));
          onClose();
        }}
      >
        <Field label="Name">
          <input
            // oxlint-disable-next-line jsx-a11y/no-autofocus -- the dialog is opened to type here
            autoFocus
            dir="auto"
            maxLength={120}
            value={name}
            onFocus={(event) => event.target.select()}
            onChange={(event) => setName(event.target.value)}
          />
        </Field>
        <Button className="push" type="submit" variant="primary" disabled={!name.trim()}>
          Rename
        </Button>
      </form>
    </Dialog>
  );
}
