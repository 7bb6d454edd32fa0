/** Queues variants by seeds, all starting from the settings in the form. */
import { useState, type ReactNode } from 'react';
import {
  aboutSetting,
  settingsOfMethod,
  settingValue,
  type SettingChanges,
  type SettingKey,
  type Settings,
} from '../../methods/settings.ts';
import { range } from '../../support/arrays.ts';
import { Callout, Dialog, Field, Loading, Select } from '../kit/index.ts';
import { changesBetween } from '../setup/controls.ts';
import { useDownloadNote } from '../setup/DownloadNote.tsx';
import { typeSettings, useDraft } from '../setup/draft.ts';
import { SettingField } from '../setup/SettingField.tsx';
import { StartingPoint } from '../setup/StartingPoint.tsx';
import { usePlan } from '../setup/usePlan.ts';
import { useStudio } from '../useStudio.ts';
import { BatchActions } from './BatchActions.tsx';
import {
  namedInFull,
  requestsFor,
  sweep,
  VARIANT_SETS,
  type Sweep,
  type VariantPlan,
} from './sets.ts';
import { useBatch } from './useBatch.ts';
import './queue.css';

const SEED_COUNTS = [1, 2, 3, 5, 10].map((value) => ({ value, label: value }));
/** Seeds and methods have choices of their own, and the other two would download unannounced. */
const UNSWEPT: SettingKey[] = ['seed', 'method', 'encoder', 'wordVectors'];

const SETS = {
  ...VARIANT_SETS,
  sweep: { label: 'One setting', summary: 'Any setting, at the values that you list.' },
};

type SetKey = keyof typeof SETS;

export function QueueDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { request, base, settings, problem, ready } = usePlan();
  const typedSteps = useDraft(({ typed }) => typed.steps);
  const paired = useStudio((s) => s.corpora.find(({ id }) => id === request.corpusId)?.paired);
  const [chosen, setChosen] = useState<SetKey>('losses');
  const [swept, setSwept] = useState<Sweep>({ key: 'learningRate', typed: '0.001, 0.003, 0.01' });
  const [dropped, setDropped] = useState<string[]>([]);
  const [seedCount, setSeedCount] = useState(3);
  const download = useDownloadNote(settings, typeSettings);

  const plansOf = (key: SetKey): VariantPlan[] => {
    if (!settings || !base) return [];
    const start = { preset: request.preset, base, settings, paired: paired ?? true };
    const plans =
      key === 'sweep' ? sweep(settings, swept).variants : VARIANT_SETS[key].variants(start);
    return plans.map((plan) => namedInFull(plan, start));
  };
  const applies = (key: SetKey): boolean =>
    !settings || !base || key === 'sweep' || plansOf(key).length > 1;
  const set = applies(chosen) ? chosen : 'methods';
  const offered = plansOf(set);
  const variants = offered.filter(({ name }) => !dropped.includes(name));
  const seeds = range(seedCount).map((i) => ((settings?.seed ?? 1) + i) % 2 ** 32);
  const requests = requestsFor(request, variants, seeds);
  const batch = useBatch(ready && download.cleared ? requests : [], onClose);
  const toggle = (name: string): void =>
    setDropped(dropped.includes(name) ? dropped.filter((n) => n !== name) : [...dropped, name]);
  const error = problem ?? batch.error;

  return (
    <Dialog
      title="Queue variants"
      shape="wide"
      onClose={onClose}
      actions={<BatchActions batch={batch} />}
    >
      <div className="queue-form">
        <fieldset className="stack">
          <legend className="eyebrow">Start from</legend>
          <StartingPoint />
          {settings && (
            <SettingField
              setting="steps"
              value={typedSteps ?? String(settings.steps)}
              onChange={(steps) => typeSettings({ steps })}
            />
          )}
          {base && <OtherChanges changes={changesBetween(base, request.changes)} plans={offered} />}
          {download.note}
        </fieldset>

        <fieldset className="stack">
          <legend className="eyebrow">Vary</legend>
          {(Object.keys(SETS) as SetKey[]).map((key) => (
            <label key={key} className="set-option">
              <input
                type="radio"
                name="set"
                checked={key === set}
                disabled={!applies(key)}
                onChange={() => setChosen(key)}
              />
              <strong>{SETS[key].label}</strong>
              <span className="small muted">
                {applies(key) ? SETS[key].summary : 'This preset has nothing of the kind to vary.'}
              </span>
            </label>
          ))}
        </fieldset>

        <fieldset className="stack">
          <legend className="eyebrow">Variants by seeds</legend>
          {!settings && !problem && <Loading>Reading the corpus</Loading>}
          {settings && set === 'sweep' && (
            <SweepFields base={settings} value={swept} onChange={setSwept} />
          )}
          {offered.map(({ name }) => (
            <label key={name} className="row">
              <input
                type="checkbox"
                checked={!dropped.includes(name)}
                onChange={() => toggle(name)}
              />
              {name}
            </label>
          ))}
          <Field label="Seeds for each" help="Several seeds tell a real difference from luck.">
            <Select value={seedCount} options={SEED_COUNTS} onChange={setSeedCount} />
          </Field>
        </fieldset>
      </div>
      {error && <Callout tone="error">{error}</Callout>}
    </Dialog>
  );
}

/** The form's changes that the variants inherit. */
function OtherChanges({
  changes,
  plans,
}: {
  changes: SettingChanges;
  plans: VariantPlan[];
}): ReactNode {
  const words = Object.entries(changes)
    .filter(([key]) => key !== 'steps' && plans.some((plan) => !(key in plan.changes)))
    .map(([key, value]) => `${aboutSetting(key as SettingKey).label} ${value}`);
  return words.length > 0 && <p className="small muted">From the form: {words.join(', ')}.</p>;
}

interface SweepFieldsProps {
  base: Settings;
  value: Sweep;
  onChange: (value: Sweep) => void;
}

function SweepFields({ base, value, onChange }: SweepFieldsProps): ReactNode {
  const keys = settingsOfMethod(base.method).filter((key) => !UNSWEPT.includes(key));
  const options = [...new Set([...keys, value.key])].map((key) => ({
    value: key,
    label: aboutSetting(key).label,
  }));
  const choose = (key: SettingKey): void =>
    onChange({ key, typed: String(settingValue(base, key)) });
  return (
    <>
      <Field label="Setting">
        <Select value={value.key} options={options} onChange={choose} />
      </Field>
      <Field
        label="Values"
        help="With a comma and a space between them."
        error={sweep(base, value).problem}
      >
        <input
          value={value.typed}
          onChange={(event) => onChange({ ...value, typed: event.target.value })}
        />
      </Field>
    </>
  );
}
