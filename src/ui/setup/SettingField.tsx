/** The control for any one setting, with its explanation. */
import type { ReactNode } from 'react';
import { aboutSetting, type SettingKey } from '../../methods/settings.ts';
import { Field, Select } from '../kit/index.ts';
import { controlOf, readSetting } from './controls.ts';
import { EncoderField } from './EncoderField.tsx';
import { WordVectorsField } from './WordVectorsField.tsx';
import './setup.css';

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
  if (setting === 'encoder') return <EncoderField value={value} onChange={onChange} />;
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
