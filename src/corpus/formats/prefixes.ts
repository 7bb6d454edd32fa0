/** Lines that open with a number, a time or a label, which is no part of the sentence. */
import type { Log } from '../log.ts';
import { inNaturalOrder, keyOf, OPPOSED_STYLE, STYLE } from '../names.ts';
import { profileOf, shareOf, spread, VERSE } from '../table/profile.ts';
import { quoted } from '../../support/wording.ts';
import type { Sheet } from './sheet.ts';

const DATE = String.raw`\d{1,4}[-/.]\d\d?[-/.]\d{1,4}`;
const CLOCK = String.raw`\d\d?[:.]\d\d(?::\d\d)?(?:\.\d+)?(?:Z|\+[\d:]+|\s?[AaPp]\.?\s?[Mm]\b\.?)?`;
const TIME = String.raw`\d\d?(?::\d\d){1,2}(?:[.,]\d+)?`;
/** When a subtitle comes and goes, if that is on the line of its text. */
const SPAN = String.raw`${TIME} ?(?:-->|[-–]) ?${TIME}`;
const DATED = String.raw`${DATE}[,T]?\s?${CLOCK}|${CLOCK},?\s${DATE}`;
const IS_DATED = new RegExp(DATED);

/** "12.", "(3)", "[1:4]", "Gen 1:4", "s12:", "[0:01 --> 0:04]", "{25}{75}" or "01/03/24, 10:10 -". */
const NUMBER = new RegExp(
  String.raw`^\u200e?[[(#]?(${DATED}|${SPAN}|${CLOCK}|${VERSE}|[-+]?\p{L}{0,4}[_-]?\d+(?:[:._-]\d+)*)(?:[\])]:?|[.:](?!\d)|(?=\s|$))\s*(?:[-–|]\s+)?|^\{(\d+)\}\{\d+\}`,
  'u',
);

const FAST_TEXT = /^((?:__label__\S+\s+)+)(?:, )?|\s(__label__\S+)$/;
/** "[a]", "<a>"; "Ann Lee:", "Ann (10:10):". */
const MARKED = [
  /^[[(<]([^\])>]{1,40})[\])>]:?\s*/,
  /^([^:：[(]{1,40}?)(?: ?[[(][^\])]*[\])])?(?::(?:\s+|$)|：| [-–] )/,
];
/** The first word or the last, which is a label only if it is a familiar style or is no word. */
const BARE = [/^(\S+)\s+/, /[\s@]([^\s@]+)$/];

const CODED = /^[-+]?\d$|^\p{Lu}[\p{Lu}\d]|\w[_=]\w/u;

/** What a chat program writes in place of a message. */
const PLACEHOLDER = /^(<[^<>]*>|\u200e.*|(This message was|You) deleted( this message)?\.?)$/;

const MOST_NUMBERED_CLASSES = 12;

/** The prefix, which may be empty, and the rest. */
function peel(line: string, pattern: RegExp): [string, string] {
  const found = pattern.exec(line);
  if (!found) return ['', line];
  return [
    (found[1] ?? found[2]).replaceAll('__label__', '').trim(),
    line.replace(pattern, '').trim(),
  ];
}

/** The prefixes of a sample, if enough of its lines have one. */
function prefixesIn(lines: readonly string[], pattern: RegExp, share: number): string[] {
  const prefixes = lines.map((line) => peel(line, pattern)[0]).filter(Boolean);
  return prefixes.length >= Math.max(2, share * lines.length) ? prefixes : [];
}

/** Numbers that count lines rise, or at least differ. Those that are labels recur. */
function isNumbering(numbers: string[], hasOwnStyle: boolean): boolean {
  const distinct = new Set(numbers).size;
  const rises = numbers.filter((number, at) => at && inNaturalOrder(number, numbers[at - 1]) > 0);
  const mayBeLabels = !hasOwnStyle && distinct <= MOST_NUMBERED_CLASSES;
  return distinct > 0.6 * numbers.length || (rises.length > 0.6 * numbers.length && !mayBeLabels);
}

/** The pattern that finds a label in nearly every line. With `anyNames`, the labels need not be familiar. */
function findLabels(lines: string[], share: number, anyNames: boolean): RegExp | undefined {
  return [FAST_TEXT, ...MARKED, ...BARE].find((pattern) => {
    const labels = prefixesIn(lines, pattern, share);
    const distinct = [...new Set(labels.map(keyOf))];
    if (pattern === FAST_TEXT || labels.length === 0) return labels.length > 0;
    if (distinct.every((each) => STYLE.test(each) || OPPOSED_STYLE.test(each)))
      return distinct.length > 1 || anyNames;
    const isSetOff = MARKED.includes(pattern) || labels.every((each) => CODED.test(each));
    const most = Math.min(
      0.6 * labels.length,
      MARKED.includes(pattern) ? Infinity : labels.length / 4 + 2,
    );
    return anyNames && isSetOff && distinct.length > 1 && distinct.length <= most;
  });
}

/** `hasOwnStyle` says that the file's name or the user gives it a style, which only a plain label overrules. */
export function splitPrefixes(sheet: Sheet, hasOwnStyle: boolean, log: Log): Sheet {
  const lines = sheet.rows.map(([line = '']) => line.trim());
  const sample = lines.filter(Boolean).slice(0, 1000);
  const { kind, words } = profileOf(spread(sample, 50));
  if (kind !== 'words' || words < 3) return sheet;

  // A message or a verse may run on over lines that have no number, and a time may stand alone.
  const numbers = prefixesIn(sample, NUMBER, 0.4);
  const isChat = shareOf(numbers, (number) => IS_DATED.test(number)) > 0.9;
  const areTimes = shareOf(numbers, (number) => /\d:\d/.test(number)) > 0.9;
  const [areAll, doCount] = [
    numbers.length >= 0.9 * sample.length,
    isNumbering(numbers, hasOwnStyle),
  ];
  const isNumbered = isChat || (areTimes ? areAll || doCount : areAll && doCount);
  const mayRunOn = isChat || (isNumbered && areTimes);
  const rests = spread(lines).flatMap((line) =>
    isNumbered ? (NUMBER.test(line) && peel(line, NUMBER)[1]) || [] : line || [],
  );
  const label = findLabels(rests, mayRunOn ? 0.7 : 0.9, isChat || !hasOwnStyle);
  if (!isNumbered && !label) return sheet;

  const [rows, starts]: [string[][], number[]] = [[], []];
  for (const [index, line] of lines.entries()) {
    const [number, rest] = isNumbered ? peel(line, NUMBER) : ['', line];
    const above = rows.at(-1);
    if (mayRunOn && !number && above && (label || !above[1] || /^\p{Ll}/u.test(line))) {
      above[1] = `${above[1]} ${line}`.trim();
      continue;
    }
    const [style, text] = label ? peel(rest, label) : ['', rest];
    rows.push(label ? [number, PLACEHOLDER.test(text) ? '' : text, style] : [number, text]);
    starts.push(index + 1);
  }
  const first = rows.findIndex(([number, text, style]) => text && (number || style));
  log.inform(
    `${sheet.path}: lines such as ${quoted(lines[starts[first] - 1] ?? '')} were read without their ${label ? 'labels, which are the styles' : 'numbers'}. To keep them whole, choose the format "lines".`,
  );
  const names = label ? ['id', 'text', 'label'] : ['id', 'text'];
  return { path: sheet.path, format: 'markup', names, rows, lines: starts };
}
