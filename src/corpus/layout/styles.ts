/** Turns the labels and names that were read into a corpus's list of styles. */
import { groupBy } from '../../support/arrays.ts';
import { InputError } from '../../support/errors.ts';
import type { Corrections } from '../corrections.ts';
import type { Log } from '../log.ts';
import { mostOf } from '../limits.ts';
import { FIRST_STYLE, inNaturalOrder, keyOf, MISSING } from '../names.ts';
import { numberIn } from '../table/profile.ts';
import { figure, listed, quoted } from '../../support/wording.ts';
import type { Strand } from './block.ts';

/** Up to this many different numbers are classes as they stand. */
const MOST_NUMBERED_CLASSES = 12;

export interface Styles {
  names: string[];
  /** For each label as written: its style's index, or why its sentences are left out. */
  byLabel: Map<string, number | string>;
  /** Whether the labels are numbers, and so can be cut into classes. */
  numeric: boolean;
}

type Counts = Map<string, number>;

function countLabels(strands: readonly Strand[]): Counts {
  const counts: Counts = new Map();
  for (const { texts, style } of strands) {
    for (const [row, text] of texts.entries()) {
      const label = typeof style === 'string' ? style : (style[row] ?? '');
      if (text !== '') counts.set(label, (counts.get(label) ?? 0) + 1);
    }
  }
  return counts;
}

const total = (entries: [string, number][]): number => entries.reduce((sum, [, n]) => sum + n, 0);

/** The lowest value of the upper half, or the one after it where ties would leave no lower half. */
function medianOf(numbers: [string, number][]): number {
  const sorted = numbers.toSorted(([a], [b]) => numberIn(a) - numberIn(b));
  let left = total(sorted) / 2;
  const [label] =
    sorted.find(([each, n]) => (left -= n) < 0 && numberIn(each) > numberIn(sorted[0][0])) ??
    sorted[sorted.length - 1];
  return numberIn(label);
}

function classNames(cuts: number[]): string[] {
  const between = cuts.slice(1).map((cut, index) => `${cuts[index]} to under ${cut}`);
  return [`under ${cuts[0]}`, ...between, `${cuts.at(-1)} and over`];
}

/** One spelling for those that differ only in case or spacing: the usual one, or else the plainest. */
function spellingOf(spellings: [string, number][]): string {
  const [label] =
    spellings.find(([, count]) => count > 0.75 * total(spellings)) ??
    spellings.find(([each]) => each === keyOf(each)) ??
    spellings.toSorted((a, b) => b[1] - a[1])[0];
  return label.normalize('NFC').replace(/\s+/g, ' ');
}

/** The class of each label that has one, with the classes in order. */
function classify(
  counts: Counts,
  isLabelled: boolean,
  { cuts = [], lenient }: Corrections,
  log: Log,
): { classOf: Map<string, string>; order: string[]; numeric: boolean } {
  const given = [...counts].filter(([label]) => !isLabelled || !MISSING.test(keyOf(label)));
  const numbers = given.filter(([label]) => !Number.isNaN(numberIn(label)));
  const numeric = numbers.length > 0 && total(numbers) > 0.9 * total(given);
  if (cuts.length > 0 && !numeric && !lenient)
    throw new InputError('The labels are not numbers, so they cannot be cut into classes.');

  const classOf = new Map<string, string>();
  const values = new Set(numbers.map(([label]) => numberIn(label)));
  const isScore =
    numeric &&
    isLabelled &&
    (values.size > MOST_NUMBERED_CLASSES ||
      (values.size > 0.6 * total(numbers) && ![...values].every(Number.isInteger)));
  if (isScore || (numeric && cuts.length > 0)) {
    const points =
      cuts.length > 0 ? [...new Set(cuts)].toSorted((a, b) => a - b) : [medianOf(numbers)];
    if (cuts.length === 0)
      log.warn(
        `The labels are ${figure(values.size)} different numbers, and were cut in two at their median, ${points[0]}.`,
      );
    const order = classNames(points);
    for (const [label] of numbers)
      classOf.set(label, order[points.filter((cut) => numberIn(label) >= cut).length]);
    return { classOf, order, numeric };
  }

  const canonical = (label: string): string =>
    isLabelled && !Number.isNaN(numberIn(label)) ? String(numberIn(label)) : label;
  const order: string[] = [];
  for (const spellings of groupBy(given, ([label]) => keyOf(canonical(label))).values()) {
    const name = canonical(spellingOf(spellings));
    for (const [label] of spellings) classOf.set(label, name);
    order.push(name);
  }
  if (isLabelled) order.sort(numeric ? (a, b) => numberIn(a) - numberIn(b) : inNaturalOrder);
  const isFirst = (name: string): number => Number(FIRST_STYLE.test(keyOf(name)));
  return { classOf, order: order.toSorted((a, b) => isFirst(b) - isFirst(a)), numeric };
}

/** A label that hardly occurs is usually a slip of the finger, or a row that is not data. */
function warnOfStrays(counts: Counts, classOf: Map<string, string>, log: Log): void {
  const classes = groupBy(
    [...counts].filter(([label]) => classOf.has(label)),
    ([label]) => classOf.get(label)!,
  );
  const usual = total([...counts]) / classes.size;
  const strays = [...classes].filter(([, labels]) => total(labels) <= Math.min(3, usual / 4));
  if (strays.length === 0) return;
  log.warn(
    `Hardly any sentences are labelled ${listed(strays.map(([name]) => quoted(name)))}. If that is a slip, rename or drop the style.`,
  );
}

export function findStyles(
  strands: readonly Strand[],
  corrections: Corrections,
  log: Log,
): Styles & { asRead: string[] } {
  const counts = countLabels(strands);
  const isLabelled = strands.some(({ style }) => typeof style !== 'string');
  const { classOf, order, numeric } = classify(counts, isLabelled, corrections, log);
  const used = new Set(classOf.values());
  const asRead = order.filter((name) => used.has(name));

  if (isLabelled) warnOfStrays(counts, classOf, log);

  const renames = new Map(
    corrections.renames?.map(([from, to]) => [keyOf(from), to.trim() || from]),
  );
  const dropped = new Set(corrections.dropStyles?.map(keyOf));
  const renamed = (name: string): string => renames.get(keyOf(name)) ?? name;
  const known = new Set(asRead.flatMap((name) => [keyOf(name), keyOf(renamed(name))]));
  const unknown = [...renames.keys(), ...dropped].find((key) => !known.has(key));
  if (unknown !== undefined && !corrections.lenient)
    throw new InputError(
      `There is no style ${quoted(unknown)}. There are ${listed(asRead.map(quoted), 12)}.`,
    );

  const kept = asRead.filter(
    (name) => !dropped.has(keyOf(name)) && !dropped.has(keyOf(renamed(name))),
  );
  const finals = groupBy(kept, (name) => keyOf(renamed(name)));
  if (finals.size > mostOf('styles')) {
    throw new InputError(
      `There would be ${figure(finals.size)} styles (${listed(kept.map(quoted), 3)}), past the limit of ${mostOf('styles')}. ` +
        'Choose another label column, or put the files in a folder a style.',
    );
  }
  const indexOf = new Map(
    [...finals.values()].flatMap((names, index) => names.map((name) => [name, index] as const)),
  );
  const byLabel = new Map<string, number | string>();
  for (const label of counts.keys()) {
    const name = classOf.get(label);
    if (name === undefined) byLabel.set(label, 'sentences without a usable label');
    else byLabel.set(label, indexOf.get(name) ?? 'sentences of a style that was dropped');
  }
  return { names: [...finals.values()].map(([name]) => renamed(name)), byLabel, numeric, asRead };
}
