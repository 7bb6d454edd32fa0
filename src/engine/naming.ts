/** Ids and names for runs. */
import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { PRESETS } from '../methods/presets.ts';
import { aboutSetting, type SettingChanges, type SettingKey } from '../methods/settings.ts';

export function newRunId(): string {
  return bytesToHex(randomBytes(8));
}

/** "Classroom, motivator weight 0". */
export function nameAfter(base: string, changes: SettingChanges): string {
  const described = Object.entries(changes).map(
    ([key, value]) => `${aboutSetting(key as SettingKey).label.toLowerCase()} ${value}`,
  );
  const shown = described.length > 3 ? [`${described.length} changes`] : described;
  return [base, ...shown].join(', ');
}

export function defaultName(preset: string, changes: SettingChanges): string {
  return nameAfter(PRESETS[preset]?.label ?? preset, changes);
}

/** "Classroom (2)", if "Classroom" is taken. */
export function numbered(name: string, taken: readonly string[]): string {
  const base = name.replace(/ \(\d+\)$/, '');
  for (let number = 2; taken.includes(name); number++) name = `${base} (${number})`;
  return name;
}
