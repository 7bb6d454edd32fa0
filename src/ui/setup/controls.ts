/** What the form needs to know about a setting, read from the schema. */
import { z } from 'zod';
import {
  settingsSchema,
  settingValue,
  type SettingChanges,
  type SettingKey,
  type Settings,
} from '../../methods/settings.ts';
import { parseNumber, splitNumbers, type Parsed } from '../kit/numbers.ts';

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
export function readSetting(key: SettingKey, typed: string): Parsed<SettingValue> {
  const control = controlOf(key);
  const parsed = parse(control, typed.trim());
  if ('problem' in parsed) return parsed;
  const result = settingsSchema.shape[key].safeParse(parsed.value);
  if (result.success) return { value: result.data };
  const [{ code, message }] = result.error.issues;
  return { problem: code === 'custom' ? `This ${message}.` : `Give ${control.takes}.` };
}

function parse({ kind, whole = false }: Control, typed: string): Parsed<unknown> {
  if (kind === 'number') return parseNumber(typed, whole);
  return { value: kind === 'switch' && /^(true|false)$/.test(typed) ? typed === 'true' : typed };
}

/** Several values of one setting, as typed in a list. */
export function readSettingList(key: SettingKey, typed: string): Parsed<SettingValue[]> {
  const items = splitNumbers(typed, controlOf(key).whole ?? false);
  if ('problem' in items) return items;
  const values: SettingValue[] = [];
  for (const text of items.value) {
    const reading = readSetting(key, text);
    if ('problem' in reading) return { problem: `Not "${text}". ${reading.problem}` };
    values.push(reading.value);
  }
  return { value: [...new Set(values)] };
}

/** The settings in `to` that are not as in `from`. */
export function changesBetween(from: Settings, to: SettingChanges): SettingChanges {
  const entries = Object.entries(to).filter(
    ([key, value]) => settingValue(from, key as SettingKey) !== value,
  );
  return Object.fromEntries(entries);
}
