/** Turns a preset and a user's changes into the settings of a run on a given corpus. */
import { parallelGroups, sentencesIn, type Corpus } from '../corpus/corpus.ts';
import { InputError } from '../support/errors.ts';
import { adaptToCorpus } from './adapt.ts';
import { RECURRENT_PRESETS, type Preset } from './recurrent-presets.ts';
import { parseSettings, type Settings } from './settings.ts';
import { adaptSplitEncoder, SPLIT_ENCODER_PRESETS } from './split-encoder/presets.ts';

export const PRESETS: Record<string, Preset> = { ...RECURRENT_PRESETS, ...SPLIT_ENCODER_PRESETS };

export function isPaired(corpus: Corpus): boolean {
  return parallelGroups(sentencesIn(corpus, 'train')).length > 0;
}

export function defaultPreset(paired: boolean): string {
  return paired ? 'classroom' : 'unpaired';
}

export function resolveSettings(
  corpus: Corpus,
  preset: string,
  changes: Partial<Settings>,
): Settings {
  if (!Object.hasOwn(PRESETS, preset)) {
    throw new InputError(
      `There is no preset "${preset}". There are: ${Object.keys(PRESETS).join(', ')}.`,
    );
  }
  const settings = parseSettings({ ...PRESETS[preset].settings, ...changes });
  const adapt = settings.method === 'split-encoder' ? adaptSplitEncoder : adaptToCorpus;
  return { ...settings, ...adapt(settings, corpus), ...changes };
}
