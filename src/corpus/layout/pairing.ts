/** Whether two files are to be paired line by line, by their names and by their text. */
import type { Pairing } from '../corrections.ts';
import { UnclearError, type Log, type Remedy } from '../log.ts';
import { keyOf, OPPOSED_STYLE, REWRITTEN_STYLE, SIDE, STYLE } from '../names.ts';
import { counted, figure, listed, quoted } from '../../support/wording.ts';
import {
  compareLines,
  endTogether,
  findHiddenSlip,
  findSlip,
  HINTED,
  type Comparison,
} from './alignment.ts';
import { isEquallyLong, lengthOf, type Strand } from './block.ts';
import type { StyleName } from './file-names.ts';

export type List = Strand & StyleName;

/** What the names lead one to expect. */
type Expectation = 'pairs' | 'translations' | 'maybe pairs' | 'nothing' | 'no pairs';

export const WITHOUT_PAIRS: Remedy = {
  label: 'Go on without pairs',
  corrections: { pairing: 'none' },
};
const BY_LINE: Remedy = { label: 'Pair them line by line', corrections: { pairing: 'lines' } };

const LANGUAGE = /^[a-z]{2}$/;

export const pathOf = (list: List): string => list.source.table.path;
const filledPart = ({ texts }: List): string[] => texts.slice(0, lengthOf(texts));
const lineOf = ({ source }: List, row: number): string =>
  figure(source.table.lines[row] ?? row + 1);

export function unequal(a: List, b: List, log: Log): UnclearError {
  const row = findSlip(filledPart(a), filledPart(b));
  const show = ({ texts }: List): string =>
    texts[row] ? quoted(texts[row]) : row < texts.length ? 'a blank line' : 'nothing';
  const hasOthers = [...log.files.values()].filter(({ skipped }) => !skipped).length > 2;
  const unpair = pathOf(!b.reference && lengthOf(a.texts) < lengthOf(b.texts) ? a : b);
  return new UnclearError(
    `${pathOf(a)} has ${counted(lengthOf(a.texts), 'line')} but ${pathOf(b)} has ${figure(lengthOf(b.texts))}, ` +
      `so they cannot be paired line by line. They probably slip at line ${lineOf(a, row)}, ` +
      `where ${show(a)} stands beside ${show(b)}.`,
    hasOthers
      ? { label: 'Go on without pairs for this one file', corrections: { unpair } }
      : WITHOUT_PAIRS,
  );
}

function expectationOf(a: List, b: List): Expectation {
  const styles = [a, b].map(({ style }) => keyOf(style));
  if (styles.every((style) => OPPOSED_STYLE.test(style))) return 'no pairs';
  if (styles.some((style) => REWRITTEN_STYLE.test(style))) return 'pairs';
  if (styles.every((style) => LANGUAGE.test(style))) return 'translations';
  return styles.every((style) => STYLE.test(style)) ? 'maybe pairs' : 'nothing';
}

/** The names decide only where the text cannot. */
function seemPaired(
  { verdict, strength, isBlind }: Comparison,
  expected: Expectation,
  lines: number,
): boolean {
  if (verdict === 'aligned' || expected === 'pairs') return true;
  if (verdict === 'unrelated' || expected === 'no pairs') return false;
  if (expected === 'translations' || (strength >= HINTED && lines < 60)) return true;
  return expected === 'maybe pairs' ? isBlind || lines < 8 : lines < 5;
}

/**
 * Throws if they seem meant to be aligned and cannot be. With `needsProof`, only the text counts,
 * and nothing is said of files that it does not tie together.
 */
export function areAligned(
  a: List,
  b: List,
  pairing: Pairing,
  needsProof: boolean,
  log: Log,
): boolean {
  const [first, second] = [a, b].map(filledPart);
  const [fewer, more] = [first.length, second.length].toSorted((x, y) => x - y);
  // A blank line at the end can hide that a line was lost further up.
  const isEqual =
    fewer === more || (isEquallyLong(a.texts, b.texts) && !endTogether(first, second));
  const isForced =
    !needsProof && (pairing === 'lines' || [a, b].every(({ style }) => SIDE.test(keyOf(style))));
  if (isForced && !isEqual) throw unequal(a, b, log);
  if (!isForced && [a, b].some(({ source }) => source.table.format === 'prose')) return false;

  const comparison = isEqual
    ? compareLines(a.texts.slice(0, more), b.texts.slice(0, more))
    : compareLines(first, second);
  const { verdict, strength } = comparison;
  if (needsProof && !(isEqual && verdict === 'aligned')) return false;
  const expected = expectationOf(a, b);
  const both = `${pathOf(a)} and ${pathOf(b)}`;
  if (!isEqual) {
    const isClose = more - fewer <= Math.max(2, more / 20);
    const isHinted =
      expected === 'pairs' ||
      (expected !== 'no pairs' && verdict === 'unsure' && strength > HINTED);
    if (verdict === 'aligned' || (isClose && isHinted)) throw unequal(a, b, log);
    const text = `${both} have ${listed([first.length, second.length].map(figure))} lines, so they were read without pairs.`;
    if (expected !== 'no pairs') log[isClose ? 'warn' : 'inform'](text, BY_LINE);
    return false;
  }

  const doubt = `${both} are equally long, but their lines do not seem to go together`;
  if (!isForced && !seemPaired(comparison, expected, more)) {
    if (expected !== 'no pairs') log.warn(`${doubt}, so they were read without pairs.`, BY_LINE);
    return false;
  }
  if (pairing === 'auto' && verdict === 'unrelated') {
    log.warn(`${doubt}. They were paired, as their names suggest.`, WITHOUT_PAIRS);
  } else if (!isForced && verdict === 'unsure') {
    log.inform(`${both} are equally long, and were paired line by line.`, WITHOUT_PAIRS);
  }
  const slip = findHiddenSlip(a.texts, b.texts);
  if (slip !== null) {
    log.warn(
      `${both} are equally long, but from about line ${lineOf(a, slip)} some lines seem to stand beside the wrong partner.`,
      WITHOUT_PAIRS,
    );
  }
  return true;
}
