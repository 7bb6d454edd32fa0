/** Whether line n of one list goes with line n of another, and where that stops being so. */
import { range } from '../../support/arrays.ts';
import { tokenise } from '../../text/tokenise.ts';
import { spread } from '../table/profile.ts';

type Lines = readonly string[];
type Likeness = (a: string, b: string) => number;

export interface Comparison {
  /** `unsure` where there are too few lines to tell. */
  verdict: 'aligned' | 'unrelated' | 'unsure';
  /** By how many standard errors partners are more alike than near neighbours are. */
  strength: number;
}

const SAMPLE_LINES = 300;
const ENOUGH_LINES = 30;
const CONVINCING = 4;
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
function measure(a: Lines, b: Lines): { strength: number; like: Likeness; lines: number } {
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
  const trials = [wordLikeness(), lengthLikeness(a, b)].flatMap((like) =>
    views.map(({ rows, shift }) => {
      const filled = rows.filter((row) => a[row] && b[row + shift]);
      return { strength: strengthOf(a, b, filled, shift, like), like, lines: filled.length };
    }),
  );
  const [best] = trials.toSorted((x, y) => y.strength - x.strength);
  // Words show a slip to the line, where lengths only hint at it.
  const convincing = trials.find(({ strength }) => strength >= CONVINCING);
  return {
    strength: best.strength,
    like: (convincing ?? best).like,
    lines: Math.max(...trials.map(({ lines }) => lines)),
  };
}

export function compareLines(a: Lines, b: Lines): Comparison {
  const { strength, lines } = measure(a, b);
  if (strength >= CONVINCING) return { verdict: 'aligned', strength };
  // Between 2 and 4 standard errors there is a hint, which is not enough to call them unrelated.
  return {
    verdict: lines >= ENOUGH_LINES && strength < CONVINCING / 2 ? 'unrelated' : 'unsure',
    strength,
  };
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
    if (sum > peak) [peak, peakRow] = [sum, row + 1];
  }
  return peakRow;
}

/** For lists of unequal length: the index of the first row that probably has the wrong partner. */
export function findSlip(a: Lines, b: Lines): number {
  if (a.length > b.length) return findSlip(b, a);
  return peakFrom(a, b, 0, [...new Set([1, b.length - a.length])], measure(a, b).like);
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
