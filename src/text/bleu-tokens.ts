/** The tokens that BLEU counts: sacrebleu's, lower-cased. A text's tokens depend on no other text. */
import { UNSPACED } from './tokenise.ts';

/** By sacrebleu's names. */
export type BleuTokeniser = '13a' | 'none' | 'char';

const ATTACHED_MARK = /(?<=\p{L})(?:[,;:!?](?= |$)|\.$)/gu;
const DETACHED_MARK = / [,;:!?.](?: |$)/;
const UNSPACED_LETTER = new RegExp(UNSPACED, 'u');

/** Decided once for a corpus. One that came tokenised keeps its tokens, as published scores do. */
export function bleuTokeniserFor(texts: readonly string[]): BleuTokeniser {
  const count = (pattern: RegExp): number =>
    texts.filter((text) => text.search(pattern) >= 0).length;
  if (count(UNSPACED_LETTER) > texts.length / 2) return 'char';
  // French sets a space before some marks, but not before all.
  return count(DETACHED_MARK) > 9 * count(ATTACHED_MARK) ? 'none' : '13a';
}

export function bleuTokens(text: string, tokeniser: BleuTokeniser): string[] {
  const lower = text.toLowerCase().trim();
  if (tokeniser === 'char') return lower.match(/\S/gu) ?? [];
  // Detaching changes nothing in tokenised text, and spares a rewrite that is spaced as prose.
  const spaced = tokeniser === 'none' ? lower.replace(ATTACHED_MARK, ' $&') : mteval13a(lower);
  return spaced.match(/\S+/g) ?? [];
}

/** WMT's tokeniser: it sets ASCII marks apart, but for apostrophes, hyphens and those in numbers. */
function mteval13a(text: string): string {
  return ` ${text} `
    .replaceAll('<skipped>', '')
    .replaceAll('-\n', '')
    .replaceAll('&quot;', '"')
    .replaceAll('&amp;', '&')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replace(/[{-~[-` -&(-+:-@/]/g, ' $& ')
    .replace(/(\D)([.,])/g, '$1 $2 ')
    .replace(/([.,])(\D)/g, ' $1 $2')
    .replace(/(\d)-/g, '$1 - ');
}
