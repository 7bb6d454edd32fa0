/** Makes a second run that differs from this one in one setting, and shows the two side by side. */
import { GitFork } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import {
  aboutSetting,
  settingsOfMethod,
  type SettingKey,
  type Settings,
} from '../../settings/schema.ts';
import type { RunView } from '../../studio/state.ts';
import { studio } from '../../studio/studio.ts';
import { compareOnly } from '../compare/choice.ts';
import { useJob } from '../export/useJob.ts';
import { Button, Callout, Dialog, Field, formatCount, Segmented } from '../kit/index.ts';
import { ablationsOf } from '../queue/sets.ts';
import { readSetting } from './controls.ts';
import { useDownloadNote } from './DownloadNote.tsx';
import { requestOf } from './request.ts';
import { SettingField } from './SettingField.tsx';

interface Change {
  key: SettingKey;
  typed: string;
}

export function ForkDialog({ run, onClose }: { run: RunView; onClose: () => void }): ReactNode {
  const { settings, corpus } = run.record;
  const ablations = ablationsOf(settings, corpus.paired);
  const unchanged = (key: SettingKey): Change => ({ key, typed: String(settings[key]) });
  const [{ key, typed }, setChange] = useState<Change>(
    ablations[0] ? { key: ablations[0].key, typed: '0' } : unchanged('learningRate'),
  );
  const [restart, setRestart] = useState(false);
  const job = useJob();

  const reading = readSetting(key, typed);
  const value = 'value' in reading ? reading.value : settings[key];
  const changes: Partial<Settings> = { [key]: value };
  const download = useDownloadNote({ ...settings, ...changes });
  const obstacle = whyFromTheStart(run, key, changes.steps ?? settings.steps);
  const fromStart = restart || obstacle !== null;
  const ablation = value === 0 ? ablations.find((offer) => offer.key === key) : undefined;

  const fork = (): void =>
    job.start('Forking', async () => {
      const name = ablation?.name ?? `${aboutSetting(key).label} ${value}`;
      const id = await forkOf(run, changes, fromStart);
      await studio.rename(id, name);
      studio.queue(run.step < settings.steps ? [id, run.record.id] : [id]);
      compareOnly([run.record.id, id]);
      onClose();
    });

  return (
    <Dialog
      title={`Fork ${run.record.name}`}
      onClose={onClose}
      actions={
        <Button
          variant="primary"
          icon={GitFork}
          disabled={value === settings[key] || !download.cleared || job.progress !== null}
          onClick={fork}
        >
          Fork and compare
        </Button>
      }
    >
      <p className="muted">Change one thing, and see both runs side by side. This one is kept.</p>
      <div className="suggestions row">
        {ablations.map((offer) => (
          <Button
            key={offer.key}
            size="small"
            aria-pressed={offer === ablation}
            onClick={() => setChange({ key: offer.key, typed: '0' })}
          >
            {offer.name}
          </Button>
        ))}
      </div>
      <Field label="Setting to change">
        <select
          value={key}
          onChange={(event) => setChange(unchanged(event.target.value as SettingKey))}
        >
          {settingsOfMethod(settings.method)
            .filter((other) => other !== 'method')
            .map((other) => (
              <option key={other} value={other}>
                {aboutSetting(other).label} (now {String(settings[other]) || 'none'})
              </option>
            ))}
        </select>
      </Field>
      <SettingField
        setting={key}
        value={typed}
        changed={value !== settings[key]}
        onChange={(text) => setChange({ key, typed: text })}
      />
      {download.note}
      {obstacle ? (
        <Callout>{obstacle}</Callout>
      ) : (
        <Segmented
          label="Where the fork starts"
          value={fromStart ? 'start' : 'checkpoint'}
          onChange={(origin) => setRestart(origin === 'start')}
          options={[
            { value: 'checkpoint', label: `Go on from step ${formatCount(run.step)}` },
            { value: 'start', label: 'Start again from step 0' },
          ]}
        />
      )}
      {job.error && <Callout tone="error">{job.error}</Callout>}
    </Dialog>
  );
}

function whyFromTheStart({ step }: RunView, key: SettingKey, steps: number): string | null {
  if (step === 0) return 'This run has not begun, so both start from step 0.';
  if (aboutSetting(key).structural) {
    return 'This setting shapes the model from its first step, so the fork starts from step 0.';
  }
  return step < steps ? null : 'No steps are left to take, so the fork starts from step 0.';
}

async function forkOf(
  { record }: RunView,
  changes: Partial<Settings>,
  fromStart: boolean,
): Promise<string> {
  if (!fromStart) return studio.fork(record.id, changes);
  const request = await requestOf(record);
  return studio.create({ ...request, changes: { ...request.changes, ...changes } });
}
