/** The settings that a run was made with. */
import type { ReactNode } from 'react';
import {
  aboutSetting,
  settingsOfMethod,
  settingValue,
  type SettingKey,
  type Settings,
} from '../../methods/settings.ts';
import type { RunRecord } from '../../storage/record.ts';
import { DataTable, Dialog, formatCount } from '../kit/index.ts';
import { useStudio } from '../useStudio.ts';

interface SettingsDialogProps {
  record: RunRecord;
  onClose: () => void;
}

export function SettingsDialog({ record, onClose }: SettingsDialogProps): ReactNode {
  const { name, corpus, preset, settings, forkedFrom, ownLosses } = record;
  const parent = useStudio(
    ({ runs }) => runs.find((run) => run.record.id === forkedFrom?.id)?.record,
  );
  const shown = (of: Settings, key: SettingKey): string => String(settingValue(of, key)) || 'none';
  const origin =
    forkedFrom &&
    `${parent?.name ?? 'A run that is not here'}, at step ${formatCount(forkedFrom.step)}`;
  const rows = [
    ...(origin ? [['Forked from', origin]] : []),
    ['Corpus', corpus.name],
    ['Preset', preset],
    ...(ownLosses ? [['Added losses', ownLosses.join(', ')]] : []),
    ...settingsOfMethod(settings.method).map((key) => {
      const [own, before] = [shown(settings, key), shown((parent ?? record).settings, key)];
      return [aboutSetting(key).label, own === before ? own : `${own} (its parent has ${before})`];
    }),
  ];
  const title = `Settings of ${name}`;
  return (
    <Dialog title={title} onClose={onClose}>
      <DataTable table={{ title, columns: ['Setting', 'Value'], rows }} />
    </Dialog>
  );
}
