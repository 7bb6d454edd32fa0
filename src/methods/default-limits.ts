/** What the corpus check measures a corpus against. */
import type { PresetLimits } from '../corpus/check/check.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { defaultPreset, isPaired, resolveSettings } from './presets.ts';
import { recommendationFor } from './recommendation.ts';
import { settingValue } from './settings.ts';

export function defaultLimits(corpus: Corpus): PresetLimits {
  const preset = defaultPreset(isPaired(corpus));
  const settings = resolveSettings(corpus, preset, {});
  return {
    preset,
    maxLength: settings.maxLength,
    vocabularySize: settingValue(settings, 'vocabularySize'),
    recommendation: recommendationFor(corpus),
  };
}
