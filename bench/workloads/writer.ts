/** The `writer` preset on one batch of the built-in corpus: 16 pairs, each written both ways. */
import { loadBuiltInCorpus } from '../../src/corpus/built-in.ts';
import { sentencesIn, type Corpus } from '../../src/corpus/corpus.ts';
import { resolveSettings } from '../../src/methods/presets.ts';
import type { Settings } from '../../src/methods/settings.ts';

export interface Writer {
  /** A training step; or the greedy rebuild of a typed sentence, whose words stand in for a loss. */
  name: 'writer' | 'writer-sentence';
  settings: Settings;
  corpus: Corpus;
  sentence: string;
}

const SENTENCE = 'I think that my brother will not come to the market with us next week.';

export async function writer(name: Writer['name']): Promise<Writer> {
  const builtIn = await loadBuiltInCorpus();
  const settings = resolveSettings(builtIn, 'writer', {});
  const sentences = sentencesIn(builtIn, 'train').slice(0, settings.batchSize);
  return { name, settings, corpus: { ...builtIn, sentences }, sentence: SENTENCE };
}
