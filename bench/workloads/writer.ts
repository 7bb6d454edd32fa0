/** The `writer` preset on one batch of the built-in corpus: 16 pairs, each written both ways. */
import { loadBuiltInCorpus } from '../../src/corpus/built-in.ts';
import { sentencesIn, type Corpus } from '../../src/corpus/corpus.ts';
import { resolveSettings } from '../../src/methods/presets.ts';
import type { Settings } from '../../src/methods/settings.ts';

export interface Writer {
  /** A training step, or a rewrite, where the count of written words stands in for a loss. */
  name: 'writer' | keyof typeof REWRITES;
  settings: Settings;
  corpus: Corpus;
  rewrite?: { texts: string[]; beam: number };
}

const SENTENCE = 'I think that my brother will not come to the market with us next week.';

/** transformers.js has no beam search, so only the greedy ones are raced. */
const REWRITES = {
  'writer-sentence': { count: 1, beam: 1 },
  'writer-beam': { count: 1, beam: 4 },
  'writer-batch': { count: 32, beam: 1 },
};

export async function writer(name: Writer['name']): Promise<Writer> {
  const builtIn = await loadBuiltInCorpus();
  const settings = resolveSettings(builtIn, 'writer', {});
  const sentences = sentencesIn(builtIn, 'train').slice(0, settings.batchSize);
  if (name === 'writer') return { name, settings, corpus: { ...builtIn, sentences } };

  // Every pair is one sentence twice, so that a few steps teach it to write a source's full length.
  const copies = sentences.map((own, i) => ({
    ...own,
    text: i < 2 ? SENTENCE : sentences[i - (i % 2)].text,
  }));
  const { count, beam } = REWRITES[name];
  const rewrite = { texts: copies.slice(0, count).map(({ text }) => text), beam };
  return { name, settings, corpus: { ...builtIn, sentences: copies }, rewrite };
}
