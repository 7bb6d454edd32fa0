/** Makes a second run that differs from this one in one setting, and shows the two side by side. */
import { GitFork } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import {
  aboutSetting,
  settingsOfMethod,
  settingValue,
  type SettingChanges,
  type SettingKey,
} from '../../methods/settings.ts';
import type { RunView } from '../../studio/state.ts';
import { studio } from '../../studio/studio.ts';
import { compareOnly } from '../compare/choice.ts';
import { withoutSeed } from '../compare/variants.ts';
import { useJob } from '../export/useJob.ts';
import {
  Button,
  Callout,
  Dialog,
  Field,
  formatCount,
  Segmented,
  Select,
  Switch,
  useAsync,
} from '../kit/index.ts';
import { ablationsOf } from '../queue/sets.ts';
import { readSetting, type SettingValue } from './controls.ts';
import { useDownloadNote } from './DownloadNote.tsx';
import { requestOf } from './draft.ts';
import { SettingField } from './SettingField.tsx';
import { useEstimate } from './useEstimate.ts';

interface Change {
  key: SettingKey;
  typed: string;
}

export function ForkDialog({ run, onClose }: { run: RunView; onClose: () => void }): ReactNode {
  const { settings, corpus } = run.record;
  const ablations = ablationsOf(settings, corpus.paired);
  const unchanged = (key: SettingKey): Change => ({
    key,
    typed: String(settingValue(settings, key)),
  });
  const [{ key, typed }, setChange] = useState<Change>(
    ablations[0] ? { key: ablations[0].key, typed: '0' } : unchanged('learningRate'),
  );
  const [restart, setRestart] = useState(false);
  const [withParent, setWithParent] = useState(true);
  const job = useJob();

  const reading = readSetting(key, typed);
  const value = 'value' in reading ? reading.value : settingValue(settings, key);
  const changes: SettingChanges = { [key]: value };
  const download = useDownloadNote({ ...settings, ...changes });
  const steps = changes.steps ?? settings.steps;
  const obstacle = whyFromTheStart(run, key, steps);
  const fromStart = restart || obstacle !== null;
  const ablation = value === 0 ? ablations.find((offer) => offer.key === key) : undefined;

  const parent = useAsync(run.record.id, () => requestOf(run.record));
  const request = parent.value && {
    ...parent.value,
    changes: { ...parent.value.changes, ...changes },
  };
  const ready = request && value !== settingValue(settings, key) && download.cleared;
  const parentSteps = settings.steps - run.step;
  const stepsLeft = steps - (fromStart ? 0 : run.step) + (withParent ? parentSteps : 0);
  const estimate = useEstimate(ready ? [request] : null, stepsLeft / steps);
  const error = parent.error ?? job.error ?? estimate.error;

  const options = settingsOfMethod(settings.method)
    .filter((other) => other !== 'method')
    .map((other) => ({
      value: other,
      label: `${aboutSetting(other).label} (now ${unchanged(other).typed || 'none'})`,
    }));

  const fork = (): void =>
    job.start('Forking', async () => {
      const id = await studio.fork(run.record.id, changes, fromStart);
      await studio.rename(id, nameOf(run, key, value, ablation?.name));
      studio.queue(withParent ? [id, run.record.id] : [id]);
      compareOnly([run.record.id, id]);
      onClose();
    });

  return (
    <Dialog
      title={`Fork ${run.record.name}`}
      onClose={onClose}
      actions={
        <>
          <output className="estimate small muted">{estimate.text}</output>
          <Button
            variant="primary"
            icon={GitFork}
            disabled={!ready || job.progress !== null}
            onClick={fork}
          >
            Fork and compare
          </Button>
        </>
      }
    >
      <p className="muted">Change one thing, and see both runs side by side.</p>
      <div className="row wrap">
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
        <Select options={options} value={key} onChange={(other) => setChange(unchanged(other))} />
      </Field>
      <SettingField
        setting={key}
        value={typed}
        changed={value !== settingValue(settings, key)}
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
          options={{
            checkpoint: `Go on from step ${formatCount(run.step)}`,
            start: 'Start again from step 0',
          }}
        />
      )}
      {parentSteps > 0 && (
        <Switch checked={withParent} onChange={setWithParent}>
          Then train <bdi>{run.record.name}</bdi> to its end, so that the two compare
        </Switch>
      )}
      {error && <Callout tone="error">{error}</Callout>}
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

/** Its parent's name and what differs. A seed stays last, where a variant's name sheds it. */
function nameOf(
  { record: { name } }: RunView,
  key: SettingKey,
  value: SettingValue,
  ablation?: string,
): string {
  const parent = withoutSeed(name);
  const change = ablation ?? `${aboutSetting(key).label} ${value === '' ? 'none' : value}`;
  const seed = key === 'seed' ? '' : name.slice(parent.length);
  return `${parent}, ${change[0].toLowerCase()}${change.slice(1)}${seed}`;
}
