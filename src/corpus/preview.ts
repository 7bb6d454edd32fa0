/** As much of a corpus as a preview shows. */
import { groupBy } from '../support/arrays.ts';
import type { Corpus, Sentence } from './corpus.ts';
import { whyUntrainable } from './trainable.ts';

const GROUPS_SHOWN = 4;
const SENTENCES_SHOWN = 8;

export interface Preview extends Omit<Corpus, 'sentences'> {
  /** Why no run can be started on it, if so. */
  untrainable: string | null;
  /** The first groups; without any, the first sentences of each style, each on its own. */
  examples: Sentence[][];
}

export function previewOf(corpus: Corpus): Preview {
  const { name, styles, sentences, source } = corpus;
  const firsts = new Set<number | null>();
  for (const { group } of sentences) {
    if (group !== null && firsts.add(group).size === GROUPS_SHOWN) break;
  }
  const members = sentences.filter(({ group }) => firsts.has(group));
  const groups = [...groupBy(members, ({ group }) => group).values()].map((group) =>
    group.toSorted((a, b) => a.style - b.style),
  );

  const room = styles.map(() => Math.ceil(SENTENCES_SHOWN / styles.length));
  const lone = sentences.filter(({ group, style }) => group === null && room[style]-- > 0);
  const examples = groups.length > 0 ? groups : lone.map((sentence) => [sentence]);
  return { name, styles, source, examples, untrainable: whyUntrainable(corpus) };
}
