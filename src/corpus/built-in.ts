/** The corpus that needs no download, made by scripts/build-corpus.ts. */
import { SPLITS, type Corpus, type Sentence } from './corpus.ts';

export const BUILT_IN_CORPUS_NAME = 'Bible: King James and modern';

export async function loadBuiltInCorpus(): Promise<Corpus> {
  const { default: pairs } = await import('../generated/bible.json');
  const sentences = SPLITS.flatMap((split) =>
    pairs[split].map((pair) => ({ pair, split })),
  ).flatMap(({ pair, split }, group) =>
    pair.map((text, style): Sentence => ({ text, style, group, split })),
  );
  return { name: BUILT_IN_CORPUS_NAME, styles: ['early', 'modern'], sentences };
}
