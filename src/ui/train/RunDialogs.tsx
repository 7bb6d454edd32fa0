/** A run's name, and the settings that it was made with. */
import { useState, type ReactNode } from 'react';
import { aboutSetting, settingsOfMethod } from '../../settings/schema.ts';
import { studio } from '../../studio/studio.ts';
import type { RunRecord } from '../../training/record.ts';
import { attempt, Button, DataTable, Dialog, Field } from '../kit/index.ts';

interface RunDialogProps {
  record: RunRecord;
  onClose: () => void;
}

export function RenameDialog({ record, onClose }: RunDialogProps): ReactNode {
  const [name, setName] = useState(record.name);
  return (
    <Dialog title="Rename the run" onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(() => studio.rename(record.id, name.trim()));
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

export function SettingsDialog({ record, onClose }: RunDialogProps): ReactNode {
  const { name, corpus, preset, settings } = record;
  const rows = [
    ['Corpus', corpus.name],
    ['Preset', preset],
    ...settingsOfMethod(settings.method).map((key) => [
      aboutSetting(key).label,
      String(settings[key]) || 'none',
    ]),
  ];
  const title = `Settings of ${name}`;
  return (
    <Dialog title={title} onClose={onClose}>
      <DataTable table={{ title, columns: ['Setting', 'Value'], rows }} />
    </Dialog>
  );
}
