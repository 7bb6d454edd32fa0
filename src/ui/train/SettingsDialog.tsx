/** The settings that a run was made with. */
import type { ReactNode } from 'react';
import { aboutSetting, settingsOfMethod, settingValue } from '../../methods/settings.ts';
import type { RunRecord } from '../../storage/record.ts';
import { DataTable, Dialog } from '../kit/index.ts';

interface SettingsDialogProps {
  record: RunRecord;
  onClose: () => void;
}

export function SettingsDialog({ record, onClose }: SettingsDialogProps): ReactNode {
  const { name, corpus, preset, settings } = record;
  const rows = [
    ['Corpus', corpus.name],
    ['Preset', preset],
    ...settingsOfMethod(settings.method).map((key) => [
      aboutSetting(key).label,
      String(settingValue(settings, key)) || 'none',
    ]),
  ];
  const title = `Settings of ${name}`;
  return (
    <Dialog title={title} onClose={onClose}>
      <DataTable table={{ title, columns: ['Setting', 'Value'], rows }} />
    </Dialog>
  );
}
