/** Corpus BLEU-4 (Papineni et al. 2002) as sacrebleu computes it, from 0 to 100. */
import { countNgrams } from './ngrams.ts';

const ORDERS = [1, 2, 3, 4];

/**
 * All that a sentence adds to the corpus score: its clipped matches of each order, its n-grams of
 * each order, and the length of the reference that is closest to its own.
 */
export function bleuCounts(tokens: readonly string[], references: readonly string[][]): number[] {
  const { length } = tokens;
  const [referenceLength] = references
    .map((reference) => reference.length)
    .sort((a, b) => Math.abs(a - length) - Math.abs(b - length) || a - b);
  const matches = ORDERS.map((order) => {
    const allowed = references.map((reference) => countNgrams(reference, order));
    let matched = 0;
    for (const [ngram, count] of countNgrams(tokens, order)) {
      matched += Math.min(count, Math.max(...allowed.map((counts) => counts.get(ngram) ?? 0)));
    }
    return matched;
  });
  return [...matches, ...ORDERS.map((order) => Math.max(0, length - order + 1)), referenceLength];
}

export const bleu = (totals: ArrayLike<number>): number => bleuUpTo(ORDERS.length, totals);

/** A short sentence is scored on the orders that it has. */
export function sentenceBleu(counts: ArrayLike<number>): number {
  return bleuUpTo(Math.min(ORDERS.length, counts[ORDERS.length]), counts);
}

function bleuUpTo(orders: number, totals: ArrayLike<number>): number {
  const written = ORDERS.length;
  if (totals[0] === 0 || totals[written + orders - 1] === 0) return 0;
  let precision = 1;
  // An order without a match gets half of one, the next a quarter.
  for (let i = 0, least = 1; i < orders; i++) {
    precision *= (totals[i] || (least /= 2)) / totals[written + i];
  }
  const brevity = Math.exp(Math.min(0, 1 - totals[2 * written] / totals[written]));
  return 100 * brevity * precision ** (1 / orders);
}
