/** What each rewrite adds to each measure, and the scores of a set of them. */
import { bleu, bleuCounts, sentenceBleu } from '../math/bleu.ts';
import { chrF, chrFCounts } from '../math/chrf.ts';
import {
  fromTotals,
  measureFromTotals,
  measureMean,
  measureShare,
  resample,
  type Measured,
} from '../math/intervals.ts';
import { sari, sariCounts } from '../math/sari.ts';
import { groupBy, sum } from '../support/arrays.ts';
import { Random } from '../support/random.ts';
import { bleuTokeniserFor, bleuTokens, type BleuTokeniser } from '../text/bleu-tokens.ts';
import { nameTestFor, slipsOf, type NameTest } from '../text/meaning.ts';
import { isSameText, wordOverlap } from '../text/scoring-tokens.ts';
import { TEXT_MEASURE_KEYS, type TextMeasure } from './measures.ts';
import type { Resamples, TextScores } from './report.ts';

/** A bootstrap of fewer says nothing. */
const FEWEST_TO_RESAMPLE = 10;
const TEXTS_TO_FIND_NAMES_IN = 40_000;

/** For each measure, the counts that one rewrite adds to its totals. Null where it was not taken. */
export type TextReading = Record<TextMeasure, number[] | null>;

interface Formula {
  of(totals: ArrayLike<number>): number;
  /** Where there is something better than the bootstrap. */
  interval?(values: number[]): Measured;
}

/** A share or a mean is counted as [value, 1]. */
const ratio = (totals: ArrayLike<number>): number => totals[0] / totals[1];
const SHARE: Formula = { of: ratio, interval: measureShare };

const FORMULAS: Record<TextMeasure, Formula> = {
  bleu: { of: bleu },
  chrF: { of: chrF },
  sari: { of: sari },
  exactMatch: SHARE,
  meaningKept: SHARE,
  wordOverlap: { of: ratio, interval: measureMean },
  unchanged: SHARE,
  transferStrength: SHARE,
  contentPreservation: { of: ratio, interval: (values) => measureMean(values, -1, 1) },
  perplexity: { of: (totals) => Math.exp(ratio(totals)) },
};

/** How a corpus is written. It is decided once, so that no rewrite has a say in its own marking. */
export interface Conventions {
  tokeniser: BleuTokeniser;
  isName?: NameTest;
}

export function conventionsOf(texts: readonly string[]): Conventions {
  return {
    tokeniser: bleuTokeniserFor(texts),
    isName: nameTestFor(new Random(0, 'names').sample(texts, TEXTS_TO_FIND_NAMES_IN)),
  };
}

/** The measures that need nothing but the texts. */
export function readText(
  { source, references }: { source: string; references: readonly string[] },
  rewrite: string,
  { tokeniser, isName }: Conventions,
): Omit<TextReading, 'transferStrength' | 'contentPreservation' | 'perplexity'> {
  const tokensOf = (text: string): string[] => bleuTokens(text, tokeniser);
  const [tokens, wanted] = [tokensOf(rewrite), references.map(tokensOf)];
  const isPaired = references.length > 0;
  return {
    bleu: isPaired ? bleuCounts(tokens, wanted) : null,
    chrF: isPaired ? chrFCounts(rewrite, references) : null,
    sari: isPaired ? sariCounts(tokensOf(source), tokens, wanted) : null,
    exactMatch: isPaired ? [Number(references.some((own) => isSameText(own, rewrite))), 1] : null,
    meaningKept: [Number(slipsOf(source, rewrite, isName).length === 0), 1],
    wordOverlap: [wordOverlap(source, rewrite), 1],
    unchanged: [Number(isSameText(source, rewrite)), 1],
  };
}

export function measureText(
  key: TextMeasure,
  counts: readonly (number[] | null)[],
): Measured | null {
  const taken = counts.filter((own) => own !== null);
  if (taken.length === 0) return null;
  const { of, interval } = FORMULAS[key];
  return interval?.(taken.map(([value]) => value)) ?? measureFromTotals(taken, of);
}

export function byMeasure<T>(make: (key: TextMeasure) => T): Record<TextMeasure, T> {
  return Object.fromEntries(TEXT_MEASURE_KEYS.map((key) => [key, make(key)])) as Record<
    TextMeasure,
    T
  >;
}

export function scoreSentence(reading: TextReading): Record<TextMeasure, number | null> {
  return byMeasure(
    (key) => reading[key] && (key === 'bleu' ? sentenceBleu : FORMULAS[key].of)(reading[key]),
  );
}

export function summariseTexts(readings: readonly TextReading[]): TextScores {
  return byMeasure((key) =>
    measureText(
      key,
      readings.map((reading) => reading[key]),
    ),
  ) as TextScores;
}

/** A pair's two rewrites are not independent, so the readings of a group are drawn together. */
export function resampleTexts(
  readings: readonly TextReading[],
  groups: readonly number[],
): Resamples['scores'] {
  const scores: Resamples['scores'] = {};
  for (const key of TEXT_MEASURE_KEYS) {
    const taken = [...readings.keys()].filter((row) => readings[row][key]);
    const counts = [...groupBy(taken, (row) => groups[row]).values()].map((rows) =>
      readings[rows[0]][key]!.map((_, i) => sum(rows.map((row) => readings[row][key]![i]))),
    );
    if (counts.length < FEWEST_TO_RESAMPLE) continue;
    scores[key] = {
      ...resample(counts.length, fromTotals(counts, FORMULAS[key].of)),
      n: taken.length,
    };
  }
  return scores;
}
