/** Runs of tokens, which BLEU, chrF, SARI and a judge all count. */
import { tally } from '../support/arrays.ts';

export function ngrams(tokens: readonly string[], order: number): string[] {
  const runs: string[] = [];
  for (let at = 0; at + order <= tokens.length; at++) {
    let run = tokens[at];
    for (let i = 1; i < order; i++) run += ` ${tokens[at + i]}`;
    runs.push(run);
  }
  return runs;
}

export const countNgrams = (tokens: readonly string[], order: number): Map<string, number> =>
  tally(ngrams(tokens, order));
