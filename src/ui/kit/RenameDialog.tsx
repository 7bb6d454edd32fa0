/** Asks for a new name. */
import { useState, type ReactNode } from 'react';
import { attempt } from './async.ts';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { Field } from './Field.tsx';

const LONGEST_NAME = 120;

interface RenameDialogProps {
  title: string;
  current: string;
  /** A failure becomes a notice. */
  onRename: (name: string) => unknown;
  onClose: () => void;
}

export function RenameDialog({ title, current, onRename, onClose }: RenameDialogProps): ReactNode {
  const [name, setName] = useState(current);
  const tooLong = name.trim().length > LONGEST_NAME;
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
        <Field
          label="Name"
          error={tooLong ? `Give a name of at most ${LONGEST_NAME} characters.` : null}
        >
          <input
            // oxlint-disable-next-line jsx-a11y/no-autofocus -- the dialog is opened to type here
            autoFocus
            dir="auto"

            value={name}
            onFocus={(event) => event.target.select()}
            onChange={(event) => setName(event.target.value)}
          />
        </Field>
        <Button className="push" type="submit" variant="primary" disabled={!name.trim() || tooLong}>
          Rename
        </Button>
      </form>
    </Dialog>
  );
}
