/** How a corpus's text is written. The writer takes its text apart, and finishes a rewrite, to suit. */
import { quantile } from 'd3-array';
import type { Sentence } from '../../corpus/corpus.ts';
import { groupBy } from '../../support/arrays.ts';
import { scan, type Token } from '../../text/tokenise.ts';

/** As a checkpoint's counters hold them: 1 is yes. */
export interface Habits {
  tokenised: number;
  /** Whether the styles differ in these, which are then the model's to choose. */
  caseIsStyle: number;
  emojiIsStyle: number;
  /** The most sentences and the fewest words that a text has, rare ones apart. */
  mostSentences: number;
  fewestWords: number;
}

/** Unicode counts ©, ® and ™ among the pictographs, but they belong to the word beside them. */
export const EMOJI = /(?![©®™])\p{Extended_Pictographic}|\p{Regional_Indicator}/u;
const RARE = 0.01;

export function habitsOf(sentences: Sentence[]): Habits {
  const sharesOf = (pattern: RegExp): number[] =>
    [...groupBy(sentences, ({ style }) => style).values()].map(
      (own) => own.filter(({ text }) => pattern.test(text)).length / own.length,
    );
  const spreadOf = (pattern: RegExp): number =>
    Math.max(...sharesOf(pattern)) - Math.min(...sharesOf(pattern));
  const [spaced, attached] = [/\p{L} [,.?!]( |$)/u, /\p{L}[,.?!]( |$)/u].map(sharesOf);
  const scanned = sentences.map(({ text }) => scan(text));
  return {
    tokenised: Number(spaced.every((share, style) => share > attached[style])),
    caseIsStyle: Number(spreadOf(/^\P{L}*\p{Lu}/u) > 0.4),
    emojiIsStyle: Number(spreadOf(EMOJI) > 0.1),
    mostSentences: Math.round(quantile(scanned, 1 - RARE, (tokens) => sentencesOf(tokens).length)!),
    fewestWords: Math.round(quantile(scanned, RARE, wordCount)!),
  };
}

export const wordCount = (tokens: Token[]): number =>
  tokens.filter(({ word }) => /[\p{L}\p{N}]/u.test(word)).length;

/** A sentence ends at a stop before a capital, unless the stop is a title's or an initial's. */
export function sentencesOf(tokens: Token[]): Token[][] {
  const sentences: Token[][] = [];
  for (const [i, token] of tokens.entries()) {
    const [word, stop] = [tokens[i - 2]?.word ?? '', tokens[i - 1]?.word ?? ''];
    const stops =
      /^[?!]$/.test(stop) || (stop === '.' && !/^(\p{L}|mrs?|ms|dr|prof|st)$/u.test(word));
    if (i === 0 || (stops && token.spaceBefore && /^\p{Lu}/u.test(token.surface)))
      sentences.push([]);
    sentences.at(-1)!.push(token);
  }
  return sentences;
}
