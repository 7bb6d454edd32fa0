/** The words that set some sentences apart from the rest, by Dunning's (1993) log-likelihood ratio. */
import { tally } from '../support/arrays.ts';
import { tokenise } from './tokenise.ts';

/** p < 0.001, which allows for the many words that are tried. */
const LEAST_RATIO = 10.83;

export interface MarkingWord {
  word: string;
  /** The shares of the chosen sentences, and of the others, that have it. */
  inside: number;
  outside: number;
  ratio: number;
}

function logLikelihood(hits: number, of: number): number {
  return [hits, of - hits].reduce((sum, n) => sum + (n && n * Math.log(n / of)), 0);
}

/** The strongest first. `chosen` holds indices of `texts`. */
export function markingWords(texts: readonly string[], chosen: readonly number[]): MarkingWord[] {
  const words = texts.map((text) => [...new Set(tokenise(text))]);
  const [all, own] = [tally(words.flat()), tally(chosen.flatMap((index) => words[index]))];
  const [size, rest] = [chosen.length, texts.length - chosen.length];
  return [...own]
    .map(([word, hits]) => {
      const others = all.get(word)! - hits;
      const apart = logLikelihood(hits, size) + logLikelihood(others, rest);
      const ratio = 2 * (apart - logLikelihood(hits + others, texts.length));
      return { word, inside: hits / size, outside: others / rest, ratio };
    })
    .filter(({ inside, outside, ratio }) => inside > outside && ratio > LEAST_RATIO)
    .toSorted((a, b) => b.ratio - a.ratio);
}
