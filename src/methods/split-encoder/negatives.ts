/** Chooses the sentences of its batch that each sentence is set against. */
import { range } from '../../support/arrays.ts';
import type { Random } from '../../support/random.ts';
import { partnerOf, type Batch } from './pairs.ts';
import type { SplitSettings } from './settings.ts';

/** For each sentence, the rows of its negatives. Never itself or its partner. */
export interface Negatives {
  style: number[][];
  /** Those of `style` that are not near-paraphrases. */
  content: number[][];
}

export function chooseNegatives(
  batch: Batch,
  { negatives, paraphraseOverlap }: Pick<SplitSettings, 'negatives' | 'paraphraseOverlap'>,
  random: Random,
): Negatives {
  const rows = range(batch.length);
  const style = rows.map((row) => {
    const others = rows.filter((other) => batch[other].group !== batch[row].group);
    return negatives > 0 ? random.sample(others, negatives) : others;
  });
  if (paraphraseOverlap === 0) return { style, content: style };
  const alike = likeness(batch, paraphraseOverlap);
  return { style, content: style.map((others, row) => others.filter((j) => !alike(row, j))) };
}

/**
 * Two pairs count as near-paraphrases if a side of one shares enough tokens with a side of the other.
 * That also catches "Ay, sir." and "Yes, sir." when each has the other's wording for its partner.
 */
function likeness(batch: Batch, threshold: number): (a: number, b: number) => boolean {
  // Every sentence has two markers, such as [CLS] and [SEP], which are no sign of likeness.
  const MARKERS = 2;
  const sets = batch.map(({ tokens }) => new Set(tokens));
  const lists = sets.map((set) => [...set]);
  const close = sets.map((set) =>
    lists.map((other) => {
      let shared = 0;
      for (const token of other) if (set.has(token)) shared++;
      return shared - MARKERS >= threshold * (set.size + other.length - shared - MARKERS);
    }),
  );
  return (a, b) => [a, partnerOf(a)].some((i) => close[i][b] || close[i][partnerOf(b)]);
}
