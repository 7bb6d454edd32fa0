/** Can a space find a sentence's partner among 100 sentences of the partner's style? */
import { groupBy, mean, range } from '../support/arrays.ts';
import { Random } from '../support/random.ts';
import type { Vectors } from '../support/vectors.ts';
import { measureMean, measureShare, type Estimate } from './intervals.ts';
import { Block, withBlocks } from './simd/blocks.ts';

const CANDIDATES = 100;

interface Row {
  style: number;
  /** The row that says the same in another style. */
  partner: number | null;
}

interface Rank {
  reciprocal: number;
  inTopTenth: number;
}

/** Null when no sentence has both a partner and a rival for it. */
export function measureRetrieval(
  vectors: Vectors,
  sentences: readonly Row[],
): { mrr: Estimate; topTenth: Estimate; ranks: Rank[] } | null {
  const searches = withBlocks(() => searchAll(Block.of(vectors), sentences));
  if (searches.length === 0) return null;
  return {
    mrr: {
      ...measureMean(searches.map(({ found }) => found.reciprocal)),
      chance: mean(searches.map(({ blind }) => blind.reciprocal)),
    },
    topTenth: {
      ...measureShare(searches.map(({ found }) => found.inTopTenth)),
      chance: mean(searches.map(({ blind }) => blind.inTopTenth)),
    },
    ranks: searches.map(({ found }) => found),
  };
}

/** For each sentence with a partner: how its search went, and how a blind one would. */
function searchAll(vectors: Block, sentences: readonly Row[]): { found: Rank; blind: Rank }[] {
  const random = new Random(0, 'candidates');
  const rowsOfStyle = groupBy(range(sentences.length), (row) => sentences[row].style);
  return sentences.flatMap(({ partner }, query) => {
    if (partner === null) return [];
    const rivals = drawRivals(rowsOfStyle.get(sentences[partner].style)!, partner, random);
    if (rivals.length === 0) return [];
    const toPartner = vectors.squaredDistance(query, partner);
    let nearer = 0;
    let tied = 0;
    for (const rival of rivals) {
      const distance = vectors.squaredDistance(query, rival);
      if (distance < toPartner) nearer++;
      else if (distance === toPartner) tied++;
    }
    const count = rivals.length + 1;
    return {
      found: expected(nearer + 1, nearer + 1 + tied, count),
      blind: expected(1, count, count),
    };
  });
}

/** Shuffles only as much of `rows` as it needs, in place. */
function drawRivals(rows: number[], partner: number, random: Random): number[] {
  const rivals: number[] = [];
  for (let i = 0; i < rows.length && rivals.length < CANDIDATES - 1; i++) {
    const j = i + random.below(rows.length - i);
    const row = rows[j];
    rows[j] = rows[i];
    rows[i] = row;
    if (row !== partner) rivals.push(row);
  }
  return rivals;
}

/** Averages over the ranks that a tie spans, so that a collapsed space scores exactly chance. */
function expected(best: number, worst: number, candidates: number): Rank {
  const ranks = worst - best + 1;
  let reciprocal = 0;
  for (let rank = best; rank <= worst; rank++) reciprocal += 1 / rank;
  const inTopTenth = Math.max(0, Math.min(worst, Math.ceil(candidates / 10)) - best + 1);
  return { reciprocal: reciprocal / ranks, inTopTenth: inTopTenth / ranks };
}
