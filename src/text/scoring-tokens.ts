/**
 * The tokens that text is scored on. They belong to no model, and a rewrite gets the same ones
 * however it spaces its punctuation.
 */

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const LETTERS = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}_])+`;
/** A word with its inner apostrophes and hyphens, or any other single character. */
const TOKEN = new RegExp(String.raw`${LETTERS}(?:['-]${LETTERS})*|\S`, 'gu');
const DETACHED_CLITIC = /(?<=\p{L}) (?=(?:n't|'(?:s|d|m|re|ve|ll))(?!\p{L}))/gu;
const ATTACHED_MARK = /\p{L}(?:[,;:!?]|\.$)|[^ -~]/u;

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

/** A sentence that came tokenised keeps its tokens, since published scores count those. */
export function corpusTokens(text: string): string[] {
  const normal = normalise(text);
  return normal === '' || ATTACHED_MARK.test(normal) ? scoringTokens(text) : normal.split(' ');
}

/**
 * Splits a rewrite, then joins up whatever spells one token of the corpus, such as `"no."`.
 * Where the source and a reference cut the same characters differently, the source decides.
 */
export function rewriteTokens(text: string, source: string, references: string[][]): string[] {
  const compoundsIn = (tokens: string[]): string[][] =>
    tokens.map(scoringTokens).filter((parts) => parts.length > 1);
  const sourceParts = scoringTokens(source);
  const isNew = (compound: string[]): boolean =>
    !sourceParts.some((_, at) => holds(sourceParts, at, compound));
  const compounds = [
    ...compoundsIn(corpusTokens(source)),
    ...compoundsIn(references.flat()).filter(isNew),
  ];
  compounds.sort((a, b) => b.length - a.length);

  const parts = scoringTokens(text);
  const tokens: string[] = [];
  for (let at = 0; at < parts.length;) {
    const match = compounds.find((compound) => holds(parts, at, compound));
    tokens.push(match?.join('') ?? parts[at]);
    at += match?.length ?? 1;
  }
  return tokens;
}

function holds(parts: string[], at: number, compound: string[]): boolean {
  return compound.every((part, i) => part === parts[at + i]);
}
