/** What every reader produces and everything downstream consumes. */
import { groupBy } from '../support/arrays.ts';

export const SPLITS = ['train', 'valid', 'test'] as const;
export type Split = (typeof SPLITS)[number];

export interface Sentence {
  /** As read: not normalised, not cut. */
  text: string;
  /** An index into the corpus's `styles`. */
  style: number;
  /** Sentences that say the same thing share a group; null when unpaired. */
  group: number | null;
  split: Split;
  /** A rewrite that is there to be scored against, and is not itself rewritten. */
  reference?: true;
  /** The other filled cells of its row, as text, by the names of their columns. */
  columns?: Record<string, string>;
}

export interface Corpus {
  name: string;
  styles: string[];
  sentences: Sentence[];
  /** For a corpus from the catalogue. */
  source?: { credit: string; terms: string };
}

/** The id that stands for the built-in corpus wherever a run points to its corpus. */
export const BUILT_IN_CORPUS_ID = 'bible-1';

export function sentencesIn(corpus: Corpus, split: Split): Sentence[] {
  return corpus.sentences.filter((sentence) => sentence.split === split);
}

/** The groups that hold at least two styles: those with a partner to learn from or to find. */
export function parallelGroups(sentences: readonly Sentence[]): Sentence[][] {
  const groups = groupBy(sentences, (sentence) => sentence.group);
  groups.delete(null);
  return [...groups.values()].filter((group) => group.some((s) => s.style !== group[0].style));
}
