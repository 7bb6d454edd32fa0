/** Adds up what was found of each rewrite into the scores of a set of them. */
import { bleuCounts, measureBleu, type BleuCounts } from '../math/bleu.ts';
import { measureFromTotals, measureMean, measureShare, type Measured } from '../math/intervals.ts';
import { corpusTokens, rewriteTokens } from '../text/scoring-tokens.ts';
import type { TextScores } from './report.ts';

/** A sentence's negative log-probability, and how many predictions that covers. */
export interface Surprise {
  nats: number;
  tokens: number;
}

/** One rewrite. Null stands for a measure that was not taken. */
export interface TextReading {
  bleu: BleuCounts | null;
  wordOverlap: number;
  unchanged: boolean;
  judgedAsTarget: boolean | null;
  contentPreservation: number | null;
  surprise: Surprise | null;
}

export function rewriteCounts(attempt: {
  source: string;
  rewrite: string;
  references: readonly string[];
}): BleuCounts {
  const wanted = attempt.references.map(corpusTokens);
  return bleuCounts(rewriteTokens(attempt.rewrite, attempt.source, wanted), wanted);
}

export function summariseTexts(readings: readonly TextReading[]): TextScores {
  const taken = <Key extends keyof TextReading>(key: Key): NonNullable<TextReading[Key]>[] =>
    readings
      .map((reading) => reading[key])
      .filter((value) => value !== null && value !== undefined);
  const [bleu, verdicts, likenesses] = [
    taken('bleu'),
    taken('judgedAsTarget'),
    taken('contentPreservation'),
  ];
  return {
    bleu: bleu.length > 0 ? measureBleu(bleu) : null,
    wordOverlap: measureMean(taken('wordOverlap')),
    unchanged: measureShare(taken('unchanged').map(Number)),
    transferStrength: verdicts.length > 0 ? measureShare(verdicts.map(Number)) : null,
    contentPreservation: likenesses.length > 0 ? measureMean(likenesses, -1, 1) : null,
    perplexity: measurePerplexity(taken('surprise')),
  };
}

export function measurePerplexity(surprises: readonly Surprise[]): Measured | null {
  if (surprises.length === 0) return null;
  return measureFromTotals(
    surprises.map(({ nats, tokens }) => [nats, tokens]),
    ([nats, tokens]) => Math.exp(nats / tokens),
  );
}
