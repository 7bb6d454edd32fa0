/** The control for any one setting, with its explanation. */
import type { ReactNode } from 'react';
import { aboutSetting, type SettingKey } from '../../methods/settings.ts';
import { ENCODERS, type OfferedModel } from '../../models/pretrained/catalogue.ts';
import { T5S } from '../../models/pretrained/t5/catalogue.ts';
import { Field, Select } from '../kit/index.ts';
import { ModelField } from './ModelField.tsx';
import { controlOf, readSetting } from './controls.ts';
import { WordVectorsField } from './WordVectorsField.tsx';
import './setup.css';

const MODEL_CHOICES: Partial<Record<SettingKey, { models: OfferedModel[]; kinds: string }>> = {
  encoder: { models: ENCODERS, kinds: 'BERT or XLNet' },
  baseModel: { models: T5S, kinds: 'T5' },
};

interface SettingFieldProps {
  setting: SettingKey;
  /** As typed. */
  value: string;
  onChange: (value: string) => void;
  /** Marks it as departing from the preset. */
  changed?: boolean;
}

export function SettingField({ setting, value, onChange, changed }: SettingFieldProps): ReactNode {
  const { label, help } = aboutSetting(setting);
  const choice = MODEL_CHOICES[setting];
  if (choice) return <ModelField label={label} {...choice} value={value} onChange={onChange} />;
  if (setting === 'wordVectors') {
    return <WordVectorsField none="None: start at random" value={value} onChange={onChange} />;
  }

  const control = controlOf(setting);
  const reading = readSetting(setting, value);
  return (
    <div className="setting" data-kind={control.kind} data-changed={changed || undefined}>
      <Field label={label} help={help} error={'problem' in reading ? reading.problem : null}>
        {control.kind === 'switch' ? (
          <input
            type="checkbox"
            checked={value === 'true'}
            onChange={(event) => onChange(String(event.target.checked))}
          />
        ) : control.options ? (
          <Select
            options={control.options.map((option) => ({ value: option, label: option }))}
            value={value}
            onChange={onChange}
          />
        ) : (
          <input
            autoComplete="off"
            spellCheck={false}
            inputMode={control.whole ? 'numeric' : undefined}
            value={value}
            onChange={(event) => onChange(event.target.value)}
          />
        )}
      </Field>
    </div>
  );
}
