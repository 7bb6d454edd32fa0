/** The one schema behind the form, the link, `--set`, the comparison and the saved run. */
import { z } from 'zod';
import { InputError } from '../support/errors.ts';
import { commonSettings, setting, settingInfo, type SettingInfo } from '../models/settings.ts';
import { METHOD_NAMES, METHODS, type MethodName, type Settings } from './index.ts';

export type { Settings };

type Intersection<Union> = (Union extends unknown ? (all: Union) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never;
type OwnSettings = Intersection<(typeof METHODS)[MethodName]['settings']>;

const shared = {
  method: setting(z.enum(METHOD_NAMES).default(METHOD_NAMES[0]), {
    label: 'Method',
    help: 'The model and the way it is trained.',
    structural: true,
  }),
  ...commonSettings,
};

export const settingsSchema = z.strictObject({
  ...shared,
  ...(Object.assign({}, ...METHOD_NAMES.map((name) => METHODS[name].settings)) as OwnSettings),
});

type AllSettings = z.infer<typeof settingsSchema>;
export type SettingKey = keyof AllSettings;
/** New values for any settings, of any method. */
export type SettingChanges = Partial<AllSettings>;

export const SETTING_KEYS = Object.keys(settingsSchema.shape) as SettingKey[];

export function aboutSetting(key: SettingKey): SettingInfo {
  return settingInfo.get(settingsSchema.shape[key])!;
}

/** For code that treats settings alike, such as a form or a table. */
export function settingValue<Key extends SettingKey>(
  settings: Settings,
  key: Key,
): AllSettings[Key] {
  return (settings as AllSettings)[key];
}

export function settingsOfMethod(method: MethodName): SettingKey[] {
  return SETTING_KEYS.filter((key) => key in shared || key in METHODS[method].settings);
}

/** Fills in defaults, and refuses a bad value by name. */
export function parseSettings(values: unknown): Settings {
  const result = settingsSchema.safeParse(values);
  if (result.success) return result.data;
  const causes = result.error.issues.map(({ path, message }) => [...path, message].join(': '));
  throw new InputError(`Bad settings. ${causes.join('; ')}.`);
}

/** Settings as typed, from `--set KEY=VALUE`, a link or a form. */
export function parseChanges(typed: Iterable<[string, string]>): SettingChanges {
  const defaults = parseSettings({});
  const changes: Record<string, unknown> = {};
  for (const [key, text] of typed) {
    if (!Object.hasOwn(defaults, key)) {
      throw new InputError(`There is no setting "${key}". There are: ${SETTING_KEYS.join(', ')}.`);
    }
    changes[key] = valueLike(settingValue(defaults, key as SettingKey), key, text);
  }
  parseSettings(changes);
  return changes as SettingChanges;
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
