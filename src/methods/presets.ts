/** Turns a preset and a user's changes into the settings of a run on a given corpus. */
import { parallelGroups, sentencesIn, type Corpus } from '../corpus/corpus.ts';
import { InputError } from '../support/errors.ts';
import { METHOD_NAMES, methodOf } from './index.ts';
import type { Preset } from './method.ts';
import { parseSettings, type SettingChanges, type Settings } from './settings.ts';

/** Every method's presets. Each names its method, unless that is the default. */
export const PRESETS: Record<string, Preset<SettingChanges>> = Object.fromEntries(
  METHOD_NAMES.flatMap((method, index) =>
    Object.entries(methodOf({ method }).presets).map(([name, preset]) => [
      name,
      { ...preset, settings: { ...preset.settings, ...(index > 0 && { method }) } },
    ]),
  ),
);

export function isPaired(corpus: Corpus): boolean {
  return parallelGroups(sentencesIn(corpus, 'train')).length > 0;
}

export function defaultPreset(paired: boolean): string {
  return paired ? 'classroom' : 'unpaired';
}

export function resolveSettings(corpus: Corpus, preset: string, changes: SettingChanges): Settings {
  if (!Object.hasOwn(PRESETS, preset)) {
    throw new InputError(
      `There is no preset "${preset}". There are: ${Object.keys(PRESETS).join(', ')}.`,
    );
  }
  const settings = parseSettings({ ...PRESETS[preset].settings, ...changes });
  return { ...settings, ...methodOf(settings).adapt(settings, corpus), ...changes };
}
