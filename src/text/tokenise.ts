/** Cuts text of any script into words and marks, remembering how each was written. */

export interface Token {
  /** The form that models see: lower case, with straight quotes. */
  word: string;
  /** As written. */
  surface: string;
  spaceBefore: boolean;
}

/** Scripts written without spaces, which are cut a character at a time. */
export const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]`;

const LETTERS = String.raw`(?:(?!${UNSPACED})[\p{L}\p{N}\p{M}_\u200c])+`;
const TOKEN = new RegExp(
  [
    String.raw`\p{N}+(?:[.,:]\p{N}+)+`,
    // English elisions ('tis) and the clitics of tokenised corpora ('ll) keep their apostrophe.
    String.raw`['’](?:s|d|m|t|re|ve|ll|em|tis|twas|twere|twill)(?![\p{L}\p{N}])`,
    String.raw`${LETTERS}(?:['’-]${LETTERS})*`,
    String.raw`\p{Extended_Pictographic}(?:[\p{M}\p{Emoji_Modifier}]|\u200d\p{Extended_Pictographic})*`,
    String.raw`\p{Regional_Indicator}{2}`,
    "\\.{2,}|-{2,}|``|''",
    String.raw`\S\p{M}*`,
  ].join('|'),
  'giu',
);

export function normalise(surface: string): string {
  const lower = surface.toLowerCase();
  if (/^[ -~]*$/.test(lower)) return lower;
  return lower.normalize('NFC').replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
}

export function scan(text: string): Token[] {
  let end = 0;
  return Array.from(text.matchAll(TOKEN), ({ 0: surface, index }) => {
    const spaceBefore = index > end;
    end = index + surface.length;
    return { word: normalise(surface), surface, spaceBefore };
  });
}

export function textOf(tokens: readonly Token[]): string {
  return tokens.map(({ surface, spaceBefore }) => (spaceBefore ? ' ' : '') + surface).join('');
}

export function surfaces(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

export function tokenise(text: string): string[] {
  return surfaces(text).map(normalise);
}

export function isMark(word: string): boolean {
  return /^[\p{P}`]+$/u.test(word);
}
