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

type Control =
  | { kind: 'number'; whole: boolean }
  | { kind: 'choice'; options: string[] }
  | { kind: 'switch' }
  | { kind: 'text' };

type Reading = { value: SettingValue } | { problem: string };

function shapeOf(key: SettingKey): z.core.JSONSchema.JSONSchema {
  return z.toJSONSchema(settingsSchema.shape[key]);
}

export function controlOf(key: SettingKey): Control {
  const { type, enum: options } = shapeOf(key);
  if (options) return { kind: 'choice', options: options.map(String) };
  if (type === 'integer' || type === 'number') return { kind: 'number', whole: type === 'integer' };
  return { kind: type === 'boolean' ? 'switch' : 'text' };
}

/** A value as typed, or in plain words what is wrong with it. */
export function readSetting(key: SettingKey, typed: string): Reading {
  const result = settingsSchema.shape[key].safeParse(valueOf(controlOf(key), typed.trim()));
  if (result.success) return { value: result.data };
  const [{ code, message }] = result.error.issues;
  return { problem: code === 'custom' ? `This ${message}.` : `Give ${expectation(key)}.` };
}

function valueOf({ kind }: Control, typed: string): unknown {
  if (kind === 'number') return typed === '' ? NaN : Number(typed);
  if (kind === 'switch') return typed === 'true' || (typed === 'false' ? false : typed);
  return typed;
}

function expectation(key: SettingKey): string {
  const control = controlOf(key);
  const { minimum, maximum, minLength, maxLength } = shapeOf(key);
  switch (control.kind) {
    case 'number':
      return `a ${control.whole ? 'whole ' : ''}number from ${minimum} to ${maximum?.toLocaleString('en-GB')}`;
    case 'choice':
      return `one of ${control.options.join(', ')}`;
    case 'switch':
      return 'true or false';
    case 'text':
      return `a name of ${minLength ?? 0} to ${maxLength} characters`;
  }
}

/** The settings in `to` that are not as in `from`. */
export function changesBetween(from: Settings, to: SettingChanges): SettingChanges {
  const entries = Object.entries(to).filter(
    ([key, value]) => settingValue(from, key as SettingKey) !== value,
  );
  return Object.fromEntries(entries);
}
