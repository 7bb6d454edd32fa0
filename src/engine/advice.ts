/** Tells a user of the command line about a better preset, with its cost on this machine. */
import { platform } from '#platform';
import type { Corpus } from '../corpus/corpus.ts';
import type { Recommendation } from '../methods/method.ts';
import { resolveSettings } from '../methods/presets.ts';
import { costOf } from '../methods/recommendation.ts';
import { chooseBackend } from './backend-choice.ts';
import { estimateSeconds } from './estimate.ts';
import type { Where } from './local.ts';

export async function describeRecommendation(
  recommendation: Recommendation,
  corpus: Corpus,
  { backend = 'auto', threads }: Where = {},
): Promise<string> {
  const { preset, reason } = recommendation;
  const settings = resolveSettings(corpus, preset, {});
  const host = {
    backend: await chooseBackend(backend, { method: settings.method, threads }),
    resources: platform.resources(),
  };
  const { downloadBytes, memoryBytes } = await costOf(recommendation, host.resources);
  const seconds = await estimateSeconds(settings, corpus, host);
  const megabytes = (bytes: number): string => `${Math.round(bytes / 1e7) * 10} MB`;
  return (
    `${reason} --preset ${preset} should do better. It downloads ${megabytes(downloadBytes)} once, ` +
    `needs about ${megabytes(memoryBytes)} of memory, and takes about ${Math.ceil(seconds / 60)} min here.`
  );
}
