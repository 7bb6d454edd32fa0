/**
 * Minimum Bayes risk (Kumar and Byrne 2004). Where a sentence has many fair rewrites, the likeliest is
 * seldom any reference. The one that shares most with the others comes nearer to whichever it is.
 */
import { ngrams } from '../math/ngrams.ts';
import { sum, tally } from '../support/arrays.ts';
import type { Ids } from '../text/vocabulary.ts';
import type { Candidate } from './rerank.ts';

/** Evens out the candidates' say. */
const TEMPERATURE = 3;
/** A reference keeps much of the source, so that has a say too. */
const SOURCE_SHARE = 0.2;
/** What full agreement is worth in log-probability, which `stylePull` is weighed against. */
const WORTH = 12;

type Counts = Map<string, number>;

const countsOf = (ids: Ids): Counts =>
  tally([1, 2, 3, 4].flatMap((order) => ngrams(ids.map(String), order)));

/** The F1 of their n-grams. */
function overlap(a: Counts, b: Counts): number {
  const shared = sum([...a].map(([ngram, count]) => Math.min(count, b.get(ngram) ?? 0)));
  return (2 * shared) / (sum([...a.values(), ...b.values()]) || 1);
}

/** The candidates, the best first, each scored by its expected overlap with the reference. */
export function byConsensus(candidates: Candidate[], source: Ids): Candidate[] {
  const best = Math.max(...candidates.map(({ score }) => score));
  const says = candidates.map(({ score }) => Math.exp((score - best) / TEMPERATURE));
  const shares = [...says.map((say) => ((1 - SOURCE_SHARE) * say) / sum(says)), SOURCE_SHARE];
  const counts = [...candidates.map(({ ids }) => ids), source].map(countsOf);
  return candidates
    .map(({ ids }, i) => ({
      ids,
      score: WORTH * sum(counts.map((other, j) => shares[j] * overlap(counts[i], other))),
    }))
    .toSorted((a, b) => b.score - a.score);
}
