import type { Corpus } from '../corpus/corpus.ts';
import { recommendationFor } from '../methods/recommendation.ts';
import type { BackendFlags } from '../support/node/flags.ts';

/** A note, or none. The engine loads only if there is a preset to time. */
export async function recommendationLines(corpus: Corpus, flags?: BackendFlags): Promise<string[]> {
  const recommendation = recommendationFor(corpus);
  if (!recommendation) return [];
  const { describeRecommendation } = await import('../engine/advice.ts');
  return [`Note: ${await describeRecommendation(recommendation, corpus, flags)}`];
}
