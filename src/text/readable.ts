/** Turns a model's words back into text, with the case and spacing of the sentence it rewrote. */
import { isMark, normalise, UNSPACED, type Token } from './tokenise.ts';

export interface Written {
  word: string;
  /** The corpus's usual spelling; absent for a word that only the source has. */
  spelling?: string;
}

const CLOSES = /^(?:[.,;:?!%…\p{Pe}\p{Pf}،؛؟।]|['’](?:s|d|m|re|ve|ll)$|n['’]t$)/u;
const OPENS = /^[\p{Ps}\p{Pi}¿¡$£€]$/u;
const TIGHT = new RegExp(`${UNSPACED}|[\\u3000-\\u303f\\uff00-\\uff65]`, 'u');

export function readable(written: readonly Written[], source: readonly Token[]): string {
  const places = align(written, source);
  const tokenised = source.some((token) => token.spaceBefore && /^[.,]$/.test(token.word));
  const spaced = tokenised || (source.at(-1)?.spaceBefore === true && isMark(source.at(-1)!.word));
  const opening = source.findIndex((token) => !isMark(token.word));
  const capitalised = opening >= 0 && startsWithCapital(source[opening].surface);
  const firstWord = written.findIndex(({ word }) => !isMark(word));

  const spellings = written.map(({ word, spelling = word }, index) => {
    const place = places[index];
    if (index === firstWord && place >= 0 && place === opening) return source[place].surface;
    const copied = place >= 0 && (place !== opening || written[index].spelling === undefined);
    const surface = copied ? source[place].surface : spelling;
    return index === firstWord && capitalised ? surface.replace(/\p{L}/u, toUpper) : surface;
  });

  const spaceBefore = (index: number): boolean => {
    const place = places[index];
    if (place > 0 && places[index - 1] === place - 1) return source[place].spaceBefore;
    if (spaced) return true;
    const [previous, current] = [spellings[index - 1], spellings[index]];
    if (CLOSES.test(current) || OPENS.test(previous)) return false;
    if (TIGHT.test(previous) || TIGHT.test(current)) return false;
    // A copied quote or dash clings to the same side as it did in the source.
    if (place > 0 && isMark(current)) return source[place].spaceBefore;
    const before = places[index - 1];
    return before >= 0 && isMark(previous) ? (source[before + 1]?.spaceBefore ?? true) : true;
  };
  return spellings.map((text, i) => (i > 0 && spaceBefore(i) ? ` ${text}` : text)).join('');
}

/** For each written word, the source position it repeats (reading on where it can), or -1. */
function align(written: readonly Written[], source: readonly Token[]): number[] {
  const words = source.map((token) => token.word);
  let next = 0;
  return written.map(({ word }) => {
    const ahead = words.indexOf(word, next);
    const place = ahead >= 0 ? ahead : words.lastIndexOf(word);
    if (place >= 0) next = place + 1;
    return place;
  });
}

const toUpper = (letter: string): string => letter.toUpperCase();

function startsWithCapital(surface: string): boolean {
  const letter = /\p{L}/u.exec(surface)?.[0] ?? '';
  return letter !== normalise(letter);
}
