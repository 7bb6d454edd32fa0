/**
 * Cuts a word that a model would hardly know into a stem and an ending that it does know, and puts
 * them together again. The stem stays in one piece, so that a name can still be copied whole.
 */
import { groupBy } from '../support/arrays.ts';
import type { Written } from './readable.ts';
import { normalise, surfaces, tokenise, type Token } from './tokenise.ts';
import { Vocabulary } from './vocabulary.ts';

/** Each cuts all that the one before it does. */
export const SUBWORDS = ['none', 'contractions', 'endings'] as const;
export type Subwords = (typeof SUBWORDS)[number];

/** A word's pieces. It keeps the case of what it is given. */
export type Cut = (word: string) => string[];

/** Opens an ending in a vocabulary. No token can, since `#` is one by itself. */
export const GLUE = '##';

const CONTRACTION = /^(\p{L}+?)(n['’]t|['’](?:s|d|m|re|ve|ll))$/iu;
/** What is read for a contraction that the corpus seldom has. */
const IN_FULL = new Map(
  Object.entries({ "n't": 'not', "'m": 'am', "'re": 'are', "'ve": 'have', "'ll": 'will' }),
);
const BEFORE_NT = new Map(Object.entries({ ca: 'can', wo: 'will', sha: 'shall' }));
const TAKES_NT =
  /^(?:do|does|did|is|are|was|were|has|have|had|can|will|shall|(?:c|w|sh)ould|must|need)$/;

/** An ending must be seen this often to be learned, and after this many stems. */
const FEWEST_SIGHTINGS = 10;
const LONGEST_ENDING = 4;
/** Endings take up at most this share of the vocabulary. */
const ENDINGS_SHARE = 0.1;
/** A word that is this common stays whole. */
const COMMON = 30;

export function vocabularyOf(texts: string[], size: number, subwords: Subwords): Vocabulary {
  if (subwords === 'none') return Vocabulary.fromTexts(texts, size);
  const counts = new Map<string, number>();
  for (const text of texts) tally(counts, tokenise(text));
  const clitics = new Map<string, number>();
  for (const [word, count] of counts) tally(clitics, CONTRACTION.exec(word)?.slice(2) ?? [], count);
  const known = new Set([
    ...atLeast(FEWEST_SIGHTINGS, clitics).map((clitic) => GLUE + clitic),
    ...(subwords === 'endings' ? endingsOf([...counts.keys()]) : [])
      .slice(0, ENDINGS_SHARE * size)
      .map((ending) => GLUE + ending),
    ...atLeast(COMMON, counts),
  ]);
  const cut = cutter(subwords, known);
  return Vocabulary.fromTexts(texts, size, (text) => surfaces(text).flatMap(cut));
}

export function cutter(subwords: Subwords, known: { has(piece: string): boolean }): Cut {
  return (word) => {
    if (subwords === 'none') return [word];
    const [, host, written] = CONTRACTION.exec(word) ?? [];
    if (host && normalise(word) !== "ain't") {
      const clitic = normalise(written);
      const stem = (clitic === "n't" && BEFORE_NT.get(normalise(host))) || host;
      return [stem, (!known.has(GLUE + clitic) && IN_FULL.get(clitic)) || GLUE + clitic];
    }
    if (subwords === 'contractions' || known.has(normalise(word)) || /\p{N}/u.test(word)) {
      return [word];
    }
    const [stem, ending] = cutsOf(word).find(([, rest]) => known.has(GLUE + normalise(rest))) ?? [];
    return stem && ending ? [stem, GLUE + normalise(ending)] : [word];
  };
}

export interface Subword {
  /** As the sentence has it. */
  surface: string;
  /** The place of the token that it was cut from. */
  token: number;
}

export function subwordsOf(tokens: readonly Token[], cut: Cut): Subword[] {
  return tokens.flatMap(({ word, surface }, token) => {
    const written = cut(surface);
    return cut(word).map((piece) => ({
      surface: written.find((own) => normalise(own) === piece) ?? piece,
      token,
    }));
  });
}

/** Puts each ending on the word before it. `source` is the sentence that was rewritten. */
export function joined(pieces: readonly Written[], source: readonly Token[]): Written[] {
  const words: Written[] = [];
  for (const piece of pieces) {
    const stem = words.at(-1);
    const ending = piece.word.startsWith(GLUE) && piece.word.slice(GLUE.length);
    if (!ending) words.push(piece);
    else if (!stem) words.push({ word: IN_FULL.get(ending) ?? ending });
    else {
      const short = ending === "n't" && [...BEFORE_NT].find(([, full]) => full === stem.word)?.[0];
      const word = (short || stem.word) + ending;
      const isWord = TAKES_NT.test(stem.word) || source.some((token) => token.word === word);
      // "Doth" and "n't" make "doth not".
      if (ending === "n't" && !isWord) words.push({ word: 'not', spelling: 'not' });
      else
        words.splice(-1, 1, { word, spelling: (short || (stem.spelling ?? stem.word)) + ending });
    }
  }
  return words;
}

/** The endings that alternate with another after many stems, the most productive first. */
function endingsOf(words: string[]): string[] {
  const whole = new Set(words);
  const cuts = words.filter((word) => /^[\p{L}\p{M}]+$/u.test(word)).flatMap(cutsOf);
  const endings = [...groupBy(cuts, ([stem]) => stem)].flatMap(([stem, own]) => {
    // Words part at this stem only if they go on with different letters, or one ends here.
    const ways = new Set(own.map(([, ending]) => ending[0])).size + Number(whole.has(stem));
    return ways > 1 ? own.map(([, ending]) => ending) : [];
  });
  return atLeast(FEWEST_SIGHTINGS, tally(new Map(), endings));
}

/** Every way to cut a word in two, the longest ending first. A mark stays with its letter. */
function cutsOf(word: string): [stem: string, ending: string][] {
  const letters = word.match(/\P{M}\p{M}*/gu) ?? [];
  // A Korean letter is a whole syllable.
  const shortestStem = /\p{sc=Hangul}/u.test(word) ? 1 : 3;
  return letters.flatMap((_, at): [string, string][] =>
    at >= shortestStem && at >= letters.length - LONGEST_ENDING
      ? [[letters.slice(0, at).join(''), letters.slice(at).join('')]]
      : [],
  );
}

function tally(counts: Map<string, number>, items: string[], times = 1): Map<string, number> {
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + times);
  return counts;
}

/** The commonest first. */
function atLeast(count: number, counts: Map<string, number>): string[] {
  return [...counts]
    .filter(([, own]) => own >= count)
    .toSorted((a, b) => b[1] - a[1])
    .map(([item]) => item);
}
