/** What the form needs to know about a setting, read from the schema. */
import { z } from 'zod';
import {
  settingsSchema,
  settingValue,
  type SettingChanges,
  type SettingKey,
  type Settings,
} from '../../methods/settings.ts';

export type SettingValue = Required<SettingChanges>[SettingKey];

interface Control {
  kind: 'number' | 'choice' | 'switch' | 'text';
  /** What it takes, in plain words. */
  takes: string;
  whole?: boolean;
  options?: string[];
}

export function controlOf(key: SettingKey): Control {
  const shape = z.toJSONSchema(settingsSchema.shape[key]);
  const { type, minimum, maximum, minLength = 0, maxLength } = shape;
  const options = shape.enum?.map(String);
  if (options) return { kind: 'choice', takes: `one of ${options.join(', ')}`, options };
  if (type === 'boolean') return { kind: 'switch', takes: 'true or false' };
  if (type === 'string')
    return { kind: 'text', takes: `a name of ${minLength} to ${maxLength} characters` };
  const whole = type === 'integer';
  const range = `from ${minimum} to ${maximum?.toLocaleString('en-GB')}`;
  return { kind: 'number', takes: `a ${whole ? 'whole ' : ''}number ${range}`, whole };
}

/** A value as typed, or in plain words what is wrong with it. */
export function readSetting(
  key: SettingKey,
  typed: string,
): { value: SettingValue } | { problem: string } {
  const control = controlOf(key);
  const result = settingsSchema.shape[key].safeParse(valueOf(control, typed.trim()));
  if (result.success) return { value: result.data };
  const [{ code, message }] = result.error.issues;
  return { problem: code === 'custom' ? `This ${message}.` : `Give ${control.takes}.` };
}

function valueOf({ kind }: Control, typed: string): unknown {
  if (kind === 'number') return typed === '' ? NaN : Number(typed);
  if (kind === 'switch') return typed === 'true' || (typed === 'false' ? false : typed);
  return typed;
}

/** The settings in `to` that are not as in `from`. */
export function changesBetween(from: Settings, to: SettingChanges): SettingChanges {
  const entries = Object.entries(to).filter(
    ([key, value]) => settingValue(from, key as SettingKey) !== value,
  );
  return Object.fromEntries(entries);
}
