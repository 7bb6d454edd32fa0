/**
 * The tokens that judges and word measures read. They belong to no model, and a rewrite gets the same ones
 * however it spaces its punctuation.
 */

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const LETTERS = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}_])+`;
/** A word with its inner apostrophes and hyphens, or any other single character. */
const TOKEN = new RegExp(String.raw`${LETTERS}(?:['-]${LETTERS})*|\S`, 'gu');
const DETACHED_CLITIC = /(?<=\p{L}) (?=(?:n't|'(?:s|d|m|re|ve|ll))(?!\p{L}))/gu;

function normalise(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[‘’`]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\s+/g, ' ')
    .replace(DETACHED_CLITIC, '')
    .trim();
}

/** Lower-cased words and marks. */
export function scoringTokens(text: string): string[] {
  return normalise(text).match(TOKEN) ?? [];
}

export function wordsOf(text: string): string[] {
  return scoringTokens(text).filter((token) => /[\p{L}\p{N}]/u.test(token));
}

export function isSameText(a: string, b: string): boolean {
  return scoringTokens(a).join(' ') === scoringTokens(b).join(' ');
}

/** Intersection over union of the two sets of words. Marks do not count. */
export function wordOverlap(a: string, b: string): number {
  const [first, second] = [new Set(wordsOf(a)), new Set(wordsOf(b))];
  const union = new Set([...first, ...second]).size;
  return union === 0 ? 1 : (first.size + second.size - union) / union;
}
