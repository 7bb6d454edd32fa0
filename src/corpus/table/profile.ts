/** What a column's cells look like, judged from an even sample. */
import { mean, tally } from '../../support/arrays.ts';
import { keyOf, splitNamed } from '../names.ts';

const SAMPLE_SIZE = 1000;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/gu;
const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const DATE = new RegExp(
  `^([a-z]{3},? (\\d+ )?${MONTH} [\\d: +]{9,}([a-z]{3,4} ?)?\\d*|\\d+ ${MONTH},? \\d+|${MONTH} \\d+,? \\d+|\\d+[-/.]\\d+[-/.]\\d+([ T][\\d:.+Z -]+)?)$`,
  'i',
);
const CODE = /^(?=[\w:./#-]*\d)[\w:./#-]*\w$|^\S+@\S+$|^(https?:\/\/|www\.)\S+$/;
const PATH = /^[^.,]+[\\/][^\\/]+\.[a-z][a-z\d]{1,3}$/;
/** "Gen 1:4", "1 Kings 2:3". */
export const VERSE = String.raw`(?:\d ?)?\p{Lu}[\p{L}.]*(?: (?:of )?\p{Lu}\p{L}*)? ?\d+[:.]\d+`;
const PLACE_OR_LIST = new RegExp(String.raw`^${VERSE}$|^\[['"].*\]$`, 'u');
const ATTRIBUTION = /^(CC[- ]?(BY|0)|©|\(c\) |copyright |attribution:|source:|public domain)/i;
export const GRAMMAR_TAG =
  /^(ADJ|ADP|ADV|AUX|C?CONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SCONJ|SYM|VERB|X|CC|CD|DT|IN|JJ[RS]?|MD|NNP?S?|PRP\$?|RB[RS]?|TO|VB[DGNPZ]?|O|[BI]-[A-Z]+|[.,])$/;

export interface Profile {
  kind: 'empty' | 'number' | 'code' | 'splits' | 'words';
  /** The mean number of words in a filled cell. */
  words: number;
  filled: number;
  distinct: number;
  /** The share of filled cells that end as a sentence does. */
  punctuated: number;
}

/** Up to `size` items from all over the list. Stepped unevenly, since rows often alternate. */
export function spread<T>(items: readonly T[], size = SAMPLE_SIZE): readonly T[] {
  if (items.length <= size) return items;
  const step = items.length / size;
  const wobble = (index: number): number => (index * 0.618034) % 1;
  return Array.from(
    { length: size },
    (_, i) => items[Math.floor(i * step) + Math.floor(wobble(i) * Math.floor(step))],
  );
}

export function shareOf<T>(items: readonly T[], test: (item: T) => boolean): number {
  return items.length === 0 ? 0 : items.filter(test).length / items.length;
}

/** The first of those that occur most often. */
export function commonest<T>(items: Iterable<T>): T | undefined {
  return [...tally(items)].toSorted((a, b) => b[1] - a[1])[0]?.[0];
}

/** In a script without spaces, two characters count as a word. */
export function wordCount(cell: string): number {
  const start = cell.slice(0, 1000);
  const spaced = start.replace(UNSPACED, ' ').match(/\S*[^\s\p{P}]\S*/gu)?.length ?? 0;
  return spaced + (start.match(UNSPACED)?.length ?? 0) / 2;
}

export const isPunctuated = (cell: string): boolean => /[.!?,;…。！？，؟।]["'”’)」]?$/.test(cell);

/** Takes a decimal comma too. NaN for anything that is not plainly one number. */
export function numberIn(cell: string): number {
  if (cell.length > 40) return NaN;
  const plain = cell.normalize('NFKC').replace('−', '-');
  const pointed = /^[-+]?\d+,(\d{1,2}|\d{4,})$|^[-+]?0,\d+$/.test(plain)
    ? plain.replace(',', '.')
    : plain;
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(pointed) ? Number(pointed) : NaN;
}

function isCode(whole: string): boolean {
  const cell = whole.slice(0, 200);
  if ([CODE, PATH, DATE, PLACE_OR_LIST, ATTRIBUTION].some((kind) => kind.test(cell))) return true;
  if (!/[\p{L}\p{So}]/u.test(cell)) return /\d/.test(cell);
  const tokens = cell.split(' ');
  if (tokens.every((token) => /^[!-~]*\d[!-~]*$/.test(token))) return true;
  return tokens.length > 1 && shareOf(tokens, (token) => GRAMMAR_TAG.test(token)) > 0.7;
}

export function profileOf(cells: readonly string[]): Profile {
  const sample = spread(cells.filter((cell) => cell !== ''));
  const mostly = (test: (cell: string) => boolean): boolean => shareOf(sample, test) > 0.7;
  let kind: Profile['kind'] = 'words';
  if (sample.length === 0) kind = 'empty';
  else if (mostly((cell) => !Number.isNaN(numberIn(cell)))) kind = 'number';
  else if (mostly((cell) => cell.length < 20 && splitNamed(cell) !== null)) kind = 'splits';
  else if (mostly(isCode)) kind = 'code';
  return {
    kind,
    words: mean(sample.map(wordCount)) || 0,
    filled: sample.length,
    distinct: new Set(sample.map((cell) => keyOf(cell.slice(0, 1000)))).size,
    punctuated: shareOf(sample, isPunctuated),
  };
}

/** Few short values, each used often. */
export function isCategorical({ kind, words, filled, distinct, punctuated }: Profile): boolean {
  const repeats = distinct <= Math.min(100, 0.6 * filled);
  return kind !== 'empty' && repeats && words <= 4 && punctuated < 0.5;
}
