/**
 * Corpus SARI (Xu et al. 2016) as EASSE computes it: the mean F1 of the n-grams that a rewrite adds,
 * keeps and deletes, against those that the references do.
 */
import { tally } from '../support/arrays.ts';
import { countNgrams, ngrams } from './ngrams.ts';

const ORDERS = [1, 2, 3, 4];

/** For each order and each of the three operations: how often both did it, the rewrite, the references. */
export function sariCounts(
  source: readonly string[],
  rewrite: readonly string[],
  references: readonly string[][],
): number[] {
  const votes = references.length;
  return ORDERS.flatMap((order) => {
    const [before, after] = [countNgrams(source, order), countNgrams(rewrite, order)];
    const wanted = tally(references.flatMap((reference) => ngrams(reference, order)));
    const [added, kept, deleted] = [
      [0, 0, 0],
      [0, 0, 0],
      [0, 0, 0],
    ];
    const count = (operation: number[], done: number, due: number): void => {
      operation[0] += Math.min(done, due);
      operation[1] += done;
      operation[2] += due;
    };
    for (const ngram of new Set([...after.keys(), ...wanted.keys()])) {
      if (!before.has(ngram)) count(added, Number(after.has(ngram)), Number(wanted.has(ngram)));
    }
    // Each reference has a vote on the source's n-grams, and the rewrite has as many as they all.
    for (const [ngram, times] of before) {
      const all = times * votes;
      const done = Math.min(all, votes * (after.get(ngram) ?? 0));
      const due = Math.min(all, wanted.get(ngram) ?? 0);
      count(kept, done, due);
      count(deleted, all - done, all - due);
    }
    return [...added, ...kept, ...deleted];
  });
}

/** From 0 to 100. */
export function sari(totals: ArrayLike<number>): number {
  let f1 = 0;
  for (let at = 0; at < totals.length; at += 3) {
    if (totals[at] > 0) f1 += (2 * totals[at]) / (totals[at + 1] + totals[at + 2]);
  }
  return (100 * f1) / (totals.length / 3);
}
