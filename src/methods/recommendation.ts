/** A preset that suits a corpus better than the default does, and what it would cost. */
import type { Corpus } from '../corpus/corpus.ts';
import type { Resources } from '../models/model.ts';
import { METHOD_NAMES, methodOf, type Settings } from './index.ts';
import type { Recommendation } from './method.ts';
import { parseSettings } from './settings.ts';
import { PRESETS } from './presets.ts';

export function recommendationFor(corpus: Corpus): Recommendation | null {
  const offers = METHOD_NAMES.map((method) => methodOf({ method }).recommendedFor?.(corpus));
  return offers.find((offer) => offer) ?? null;
}

/** Its model is one on offer, so nothing is fetched. */
export async function costOf(
  { preset }: Recommendation,
  resources: Resources,
): Promise<{ downloadBytes: number; memoryBytes: number }> {
  const settings: Settings = parseSettings(PRESETS[preset].settings);
  const method = methodOf(settings);
  const { downloadBytes, checkFit } = await method.describeModel(
    method.pretrainedModel(settings),
    resources,
  );
  return { downloadBytes, memoryBytes: checkFit!(settings).memoryBytes };
}
