/** The one schema behind the form, the link, `--set`, the comparison and the saved run. */
import { z } from 'zod';
import { InputError } from '../support/errors.ts';
import { commonSettings } from '../models/common-settings.ts';
import { recurrentSettings } from '../models/recurrent/settings.ts';
import { settingAbouts, type MethodName, type SettingAbout } from '../models/setting.ts';
import { splitEncoderSettings } from './split-encoder/settings.ts';

export const settingsSchema = z.strictObject({
  ...commonSettings,
  ...recurrentSettings,
  ...splitEncoderSettings,
});

export type Settings = z.infer<typeof settingsSchema>;
export type SettingKey = keyof Settings;

export const SETTING_KEYS = Object.keys(settingsSchema.shape) as SettingKey[];

export function aboutSetting(key: SettingKey): SettingAbout {
  return settingAbouts.get(settingsSchema.shape[key])!;
}

export function settingsOfMethod(method: MethodName): SettingKey[] {
  return SETTING_KEYS.filter((key) => aboutSetting(key).methods?.includes(method) ?? true);
}

/** Fills in defaults, and refuses a bad value by name. */
export function parseSettings(values: unknown): Settings {
  const result = settingsSchema.safeParse(values);
  if (result.success) return result.data;
  const causes = result.error.issues.map(({ path, message }) => [...path, message].join(': '));
  throw new InputError(`Bad settings. ${causes.join('; ')}.`);
}

/** Settings as typed, from `--set KEY=VALUE`, a link or a form. */
export function parseChanges(typed: Iterable<[string, string]>): Partial<Settings> {
  const defaults = parseSettings({});
  const changes: Record<string, unknown> = {};
  for (const [key, text] of typed) {
    if (!Object.hasOwn(defaults, key)) {
      throw new InputError(`There is no setting "${key}". There are: ${SETTING_KEYS.join(', ')}.`);
    }
    changes[key] = valueLike(defaults[key as SettingKey], key, text);
  }
  parseSettings(changes);
  return changes as Partial<Settings>;
}

function valueLike(example: unknown, key: string, text: string): unknown {
  if (typeof example === 'string') return text;
  if (typeof example === 'boolean') {
    if (text === 'true' || text === 'false') return text === 'true';
    throw new InputError(`${key} must be true or false, not "${text}".`);
  }
  if (text.trim() !== '' && Number.isFinite(Number(text))) return Number(text);
  throw new InputError(`${key} must be a number, not "${text}".`);
}
