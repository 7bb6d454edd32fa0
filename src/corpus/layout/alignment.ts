/** Whether line n of one list goes with line n of another, and where that stops being so. */
import { range } from '../../support/arrays.ts';
import { tokenise } from '../../text/tokenise.ts';
import { shareOf, spread } from '../table/profile.ts';

type Lines = readonly string[];
type Likeness = (a: string, b: string) => number;

export interface Comparison {
  /** `unsure` where there are too few lines to tell, or they are all alike. */
  verdict: 'aligned' | 'unrelated' | 'unsure';
  /** By how many standard errors partners are more alike than near neighbours are. */
  strength: number;
  /** Whether the lists have enough words in common for a lack of them between partners to tell. */
  shareWords: boolean;
  /** The lines are so few or so alike that the text can show nothing. */
  isBlind: boolean;
}

const SAMPLE_LINES = 300;
const ENOUGH_LINES = 30;
const FEW_LINES = 5;
const CONVINCING = 4;
export const HINTED = 2.5;
/** Neighbours are the baseline, as two sorted lists look alike without being pairs. */
const NEIGHBOURS = [-3, -2, 2, 3];

/** Remembers the words of each line, since every line is compared several times. */
function wordLikeness(): Likeness {
  const known = new Map<string, Set<string>>();
  const wordsOf = (line: string): Set<string> => {
    if (known.size > 10_000) known.clear();
    const words =
      known.get(line) ?? new Set(tokenise(line.slice(0, 1000)).filter((t) => !/^\p{P}$/u.test(t)));
    known.set(line, words);
    return words;
  };
  return (a, b) => {
    const [first, second] = [wordsOf(a), wordsOf(b)];
    let shared = 0;
    for (const word of first) if (second.has(word)) shared++;
    return shared / Math.max(1, first.size + second.size - shared);
  };
}

/** Translations share no words, but a long sentence stays long. */
function lengthLikeness(a: Lines, b: Lines): Likeness {
  const meanLength = (lines: Lines): number => mean(spread(lines).map((line) => line.length)) || 1;
  const scale = meanLength(a) / meanLength(b);
  return (x, y) => Math.min(x.length, y.length * scale) / Math.max(x.length, y.length * scale, 1);
}

const mean = (values: number[]): number =>
  values.reduce((sum, x) => sum + x, 0) / (values.length || 1);

function strengthOf(
  a: Lines,
  b: Lines,
  rows: readonly number[],
  shift: number,
  like: Likeness,
): number {
  const partners = rows.map((row) => like(a[row], b[row + shift]));
  const others = rows.flatMap((row) =>
    (b.length > 6 ? NEIGHBOURS : [-1, 1]).flatMap((by) =>
      b[row + shift + by] ? like(a[row], b[row + shift + by]) : [],
    ),
  );
  if (others.length === 0) return 0;
  const usual = mean(others);
  const deviation = Math.max(0.05, Math.sqrt(mean(others.map((x) => (x - usual) ** 2))));
  return ((mean(partners) - usual) * Math.sqrt(rows.length)) / deviation;
}

/** Lists of unequal length are compared from the top and from the bottom, as one end may still fit. */
function measure(a: Lines, b: Lines, like: Likeness): { strength: number; lines: number } {
  const gap = b.length - a.length;
  const length = Math.min(a.length, b.length);
  const ends = [8, 40, SAMPLE_LINES].map((size) => range(Math.min(size, length)));
  const views =
    gap === 0
      ? [{ rows: spread(range(length), SAMPLE_LINES), shift: 0 }]
      : ends.slice(length > 2 * ENOUGH_LINES ? 1 : 0).flatMap((rows) => [
          { rows, shift: 0 },
          { rows: rows.map((row) => a.length - 1 - row), shift: gap },
        ]);
  const trials = views.map(({ rows, shift }) => {
    const filled = rows.filter((row) => a[row] && b[row + shift]);
    return { strength: strengthOf(a, b, filled, shift, like), lines: filled.length };
  });
  return {
    strength: Math.max(...trials.map(({ strength }) => strength)),
    lines: Math.max(...trials.map(({ lines }) => lines)),
  };
}

/** Lines made from one template are as like their neighbours as their partners. */
function isMonotonous(lines: Lines, like: Likeness): boolean {
  return mean(lines.slice(2, 50).map((line, row) => like(line, lines[row]))) > 0.4;
}

export function compareLines(a: Lines, b: Lines): Comparison {
  const like = wordLikeness();
  const byWords = measure(a, b, like);
  const byLength = measure(a, b, lengthLikeness(a, b));
  const [first, second] = [a, b].map((lines) => lines.slice(0, 20).join(' '));
  const shareWords = like(first, second) > 0.08;
  // Among a few lines, lengths agree by chance too often to be believed against the words.
  const trustsLength = !shareWords || byLength.lines >= ENOUGH_LINES;
  const strength = Math.max(byWords.strength, trustsLength ? byLength.strength : -Infinity);
  const isBlind = byWords.lines < FEW_LINES || (isMonotonous(a, like) && isMonotonous(b, like));
  // Between 2 and 4 standard errors there is a hint, which is not enough to call them unrelated.
  const isUnrelated = byWords.lines >= ENOUGH_LINES && strength < CONVINCING / 2 && !isBlind;
  const verdict = strength >= CONVINCING ? 'aligned' : isUnrelated ? 'unrelated' : 'unsure';
  return { verdict, strength, shareWords, isBlind };
}

/** The share of their words that partners have in common. */
export function overlapOf(a: Lines, b: Lines): number {
  const like = wordLikeness();
  const rows = spread(range(a.length), SAMPLE_LINES).filter((row) => a[row] && b[row]);
  return mean(rows.map((row) => like(a[row], b[row])));
}

/**
 * Whether partners are rewrites, and not merely on one subject, as the turns of a dialogue and the
 * sentences of a page are. Translations can show it only by their lengths.
 */
export function sayTheSame(a: Lines, b: Lines): boolean {
  if (overlapOf(a, b) > overlapOf(a, [...b.slice(1), b[0]]) + 0.15) return true;
  const { shareWords, strength } = compareLines(a, b);
  return !shareWords && strength >= HINTED && overlapOf(a, b) < 0.05;
}

/** Whether each line of `copy` is its partner again, with marks of tagging added. */
export function isTaggedCopy(copy: Lines, plain: Lines, moreMarks = ''): boolean {
  const marks = new RegExp(`[[\\]<>{}/_|=#${moreMarks}]`);
  const rows = spread(range(plain.length), 50).filter((row) => plain[row] && copy[row]);
  const isTagged = (row: number): boolean => {
    const [tagged, bare] = [copy[row], plain[row]].map((line) => line.slice(0, 2000).toLowerCase());
    let from = 0;
    const words = bare.match(/[\p{L}\p{N}]+/gu) ?? [];
    const hasAll = words.every((word) => (from = tagged.indexOf(word, from) + 1) > 0);
    return hasAll && tagged.split(marks).length > bare.split(marks).length;
  };
  return shareOf(rows, isTagged) > 0.7;
}

/**
 * The first row that fits a neighbour of its partner better than its partner, and goes on doing so:
 * the peak of a running sum of how much better each row fits where it stands.
 */
function peakFrom(a: Lines, b: Lines, start: number, shifts: number[], like: Likeness): number {
  let [sum, peak, peakRow] = [0, 0, start];
  for (let row = start; row < Math.min(a.length, b.length) && sum > peak - 8; row++) {
    const elsewhere = Math.max(...shifts.map((by) => like(a[row], b[row + by] ?? '')));
    sum += like(a[row], b[row]) - elsewhere;
    if (sum >= peak) [peak, peakRow] = [sum, row + 1];
  }
  return peakRow;
}

/** For lists of unequal length: the index of the first row that probably has the wrong partner. */
export function findSlip(a: Lines, b: Lines): number {
  if (a.length > b.length) return findSlip(b, a);
  // Words show a slip to the line, where lengths only hint at it.
  const [words, lengths] = [wordLikeness(), lengthLikeness(a, b)];
  const [byWords, byLength] = [words, lengths].map((like) => measure(a, b, like).strength);
  const like = byWords < CONVINCING && byLength > byWords ? lengths : words;
  return peakFrom(a, b, 0, [...new Set([1, b.length - a.length])], like);
}

/** Whether the shorter list's last lines go with the longer's last: it lost a line, and did not end early. */
export function endTogether(a: Lines, b: Lines): boolean {
  if (a.length > b.length) return endTogether(b, a);
  const like = wordLikeness();
  const gains = range(Math.min(a.length, 30)).map((back) => {
    const row = a.length - 1 - back;
    return like(a[row], b[b.length - 1 - back]) - like(a[row], b[row]);
  });
  return gains.length > 2 && [5, 30].some((count) => mean(gains.slice(0, count)) > 0.1);
}

const WINDOW = 10;
const MOST_WINDOWS = 200;

/** Lists of equal length slip too, when one lost a line here and the other one there. */
export function findHiddenSlip(a: Lines, b: Lines): number | null {
  const like = wordLikeness();
  const step = Math.max(WINDOW / 2, Math.ceil(a.length / MOST_WINDOWS));
  for (let start = 0; start + WINDOW <= a.length; start += step) {
    const rows = range(WINDOW).map((row) => start + row);
    const isShifted = (by: number): boolean =>
      rows.filter((row) => like(a[row], b[row + by] ?? '') > like(a[row], b[row] ?? '') + 0.15)
        .length >=
      0.7 * WINDOW;
    const shift = [-1, 1, -2, 2].find(isShifted);
    if (shift !== undefined)
      return peakFrom(a, b, Math.max(0, start - step - WINDOW), [shift], like);
  }
  return null;
}
