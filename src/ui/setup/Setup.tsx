/** The form for a new run, drawn from the settings schema. */
import { Play, RotateCcw } from 'lucide-react';
import { lazy, type ReactNode } from 'react';
import {
  aboutSetting,
  settingsOfMethod,
  settingValue,
  type SettingKey,
} from '../../methods/settings.ts';
import { studio } from '../../studio/studio.ts';
import { useJob } from '../export/useJob.ts';
import { Button, Callout, Loading } from '../kit/index.ts';
import { useDownloadNote } from './DownloadNote.tsx';
import { choosePreset, typeSettings, useDraft } from './draft.ts';
import { SettingField } from './SettingField.tsx';
import { StartingPoint } from './StartingPoint.tsx';
import { useEstimate } from './useEstimate.ts';
import { usePlan, type Plan } from './usePlan.ts';

const QueueDialog = lazy(async () => ({
  default: (await import('../queue/QueueDialog.tsx')).QueueDialog,
}));

export default function Setup(): ReactNode {
  const plan = usePlan();
  return (
    <div className="setup column">
      <StartingPoint />
      {plan.settings && <SettingFields plan={plan} />}
      {!plan.settings && !plan.problem && <Loading>Reading the corpus</Loading>}
      <Launch plan={plan} />
    </div>
  );
}

function SettingFields({ plan }: { plan: Plan }): ReactNode {
  const { preset, typed } = useDraft();
  const settings = plan.settings!;
  const isChanged = (key: SettingKey): boolean =>
    key in typed && typed[key] !== String(plan.base && settingValue(plan.base, key));
  const field = (key: SettingKey): ReactNode => (
    <SettingField
      key={key}
      setting={key}
      value={typed[key] ?? String(settingValue(settings, key))}
      changed={isChanged(key)}
      onChange={(value) => typeSettings({ [key]: value })}
    />
  );

  // The preset stands for the method, unless a link or a run file has parted the two.
  const keys = settingsOfMethod(settings.method).filter((key) => key !== 'method' || key in typed);
  const advanced = keys.filter((key) => !aboutSetting(key).basic);
  const changed = advanced.filter(isChanged).length;
  return (
    <>
      {keys.filter((key) => aboutSetting(key).basic).map(field)}
      <details className="advanced">
        <summary>
          Advanced {changed > 0 && <span className="badge">{changed} changed</span>}
        </summary>
        <div className="stack">{advanced.map(field)}</div>
      </details>
      {keys.some(isChanged) && (
        <Button variant="quiet" size="small" icon={RotateCcw} onClick={() => choosePreset(preset)}>
          Back to the preset
        </Button>
      )}
    </>
  );
}

function Launch({ plan }: { plan: Plan }): ReactNode {
  const starting = useJob();
  const download = useDownloadNote(plan.settings, typeSettings);
  const ready = plan.ready && download.cleared;
  const estimate = useEstimate(ready ? [plan.request] : null);
  const problem = plan.problem ?? starting.error ?? estimate.error;

  const start = (): void =>
    starting.start('Starting', async () => {
      const id = await studio.create(plan.request);
      useDraft.setState({ edited: false });
      studio.play(id);
    });
  return (
    <div className="launch">
      {download.note}
      {problem && <Callout tone="error">{problem}</Callout>}
      <output className="small muted">{estimate.text}</output>
      <div className="row">
        <Button
          variant="primary"
          icon={Play}
          disabled={!ready || starting.progress !== null}
          onClick={start}
        >
          Start a new run
        </Button>
        <Button
          aria-label="Queue variants"
          title="Queue variants of these settings, each with several seeds"
          disabled={!ready}
          dialog={(close) => <QueueDialog onClose={close} />}
        >
          Queue…
        </Button>
      </div>
    </div>
  );
}
