/** Corpus BLEU-4 (Papineni et al. 2002) without smoothing, from 0 to 100. */
import { range, tally } from '../support/arrays.ts';
import { measureFromTotals, type Measured } from './intervals.ts';

const ORDERS = [1, 2, 3, 4];

/** All that one sentence adds to the corpus score. */
export interface BleuCounts {
  length: number;
  /** Of the reference that is closest in length. */
  referenceLength: number;
  /** Clipped n-gram matches of each order. */
  matches: number[];
}

/** Of a sentence's tokens, against those of at least one reference. */
export function bleuCounts(tokens: readonly string[], wanted: readonly string[][]): BleuCounts {
  const { length } = tokens;
  const [referenceLength] = wanted
    .map((reference) => reference.length)
    .sort((a, b) => Math.abs(a - length) - Math.abs(b - length) || a - b);
  const matches = ORDERS.map((order) => {
    const allowed = wanted.map((reference) => countNgrams(reference, order));
    let matched = 0;
    for (const [ngram, count] of countNgrams(tokens, order)) {
      matched += Math.min(count, Math.max(...allowed.map((counts) => counts.get(ngram) ?? 0)));
    }
    return matched;
  });
  return { length, referenceLength, matches };
}

export function measureBleu(sentences: readonly BleuCounts[]): Measured {
  const counts = sentences.map(({ length, referenceLength, matches }) => [
    ...matches,
    ...ORDERS.map((order) => Math.max(0, length - order + 1)),
    referenceLength,
  ]);
  return measureFromTotals(counts, (totals) => {
    const [matches, ngrams] = [totals.slice(0, ORDERS.length), totals.slice(ORDERS.length, -1)];
    if (matches.includes(0)) return 0;
    const precision = matches.reduce((product, matched, i) => (product * matched) / ngrams[i], 1);
    const brevity = Math.exp(Math.min(0, 1 - totals.at(-1)! / ngrams[0]));
    return 100 * brevity * precision ** (1 / ORDERS.length);
  });
}

function countNgrams(tokens: readonly string[], order: number): Map<string, number> {
  return tally(
    range(tokens.length - order + 1).map((at) => tokens.slice(at, at + order).join(' ')),
  );
}
