/** Finds the row that names a sheet's columns, if there is one. */
import type { Sheet } from '../formats/sheet.ts';
import {
  baseName,
  CHATTER,
  has,
  isColumnWord,
  keyOf,
  withoutExtension,
  wordsOf,
} from '../names.ts';
import {
  isCategorical,
  isPunctuated,
  numberIn,
  profileOf,
  shareOf,
  spread,
  wordCount,
} from './profile.ts';

/** How many filled rows may stand above the header. */
export const MOST_TITLE_ROWS = 12;

const filledIn = (row: readonly string[]): string[] => row.filter((cell) => cell.trim() !== '');

/** "S. No." and "Orig. sent." end in a full stop, but are no sentences. */
const ABBREVIATED = /\b([Nn](o|r|um)|N(O|R|UM))\.$|^\p{Lu}\p{L}*\. \p{Ll}+\.$/u;

function isNameLike(cell: string): boolean {
  if (cell.length > 50 || (isPunctuated(cell.trim()) && !ABBREVIATED.test(cell.trim())))
    return false;
  return wordCount(cell.replace(/\(.*\)/, '')) <= 4;
}

function isKnownName(cell: string): boolean {
  const words = wordsOf(cell.replace(/\(.*\)/, ''));
  return words.some((word) => /\D{2}/.test(word)) && words.every(isColumnWord);
}

/** Whether a row reads as column names by its words alone. */
export function isHeading(row: readonly string[]): boolean {
  const cells = filledIn(row);
  if (!cells.every(isNameLike) || cells.every((cell) => keyOf(cell) === 'no')) return false;
  return shareOf(cells, isKnownName) > 0.5 || cells.filter(isKnownName).length > 1;
}

/** Nothing tells unfamiliar names from data over columns of short phrases, nor questions over sentences. */
export function mightBeHeading(row: readonly string[]): boolean {
  const cells = filledIn(row);
  const isShort = (cell: string): boolean => isNameLike(cell) && wordCount(cell) <= 2;
  const asks = cells.some(isPrompt) || cells.every((cell) => /[?？:]$/.test(cell));
  return cells.length > 1 && (asks || cells.every(isShort));
}

/** What a form asks: "How would you say it to a friend?", "2. Write a formal version." */
const ASKS =
  /^(\W*q?\d+\W+)?(how|what|please|now|write|type|enter|say|put|give|re(write|phrase))\b/i;
const OF_WORDING =
  /^\w+ would you\b|\b(sentence|version|(in)?formal(ly)?|casual(ly)?|re(write|phrase)|(say|write|put|phrase|word) (it|this|that|the same))\b/i;
const isPrompt = (cell: string): boolean => ASKS.test(cell) && OF_WORDING.test(cell);

/**
 * How strongly a cell stands out from the column below it: 0 not at all, 2 beyond doubt. In a row
 * that does not look like names, only what could not be data counts.
 */
function contrast(cell: string, below: string[], amongNames: boolean): number {
  if (amongNames && isKnownName(cell)) return 2;
  if (below.length === 0 || !Number.isNaN(numberIn(cell))) return 0;
  const profile = profileOf(below);
  const { kind, words } = profile;
  const isWords = profileOf([cell]).kind === 'words';
  if (!amongNames) {
    if (isWords && kind !== 'words') return /^(n\/?a|nan|null|none|\W*)$/i.test(cell) ? 0 : 2;
    if (isCategorical(profile)) return isNameLike(cell) && !isKnownName(cell) ? 0 : 2;
    return Number(isPrompt(cell) && shareOf(below, isPrompt) < 0.1);
  }
  if (has(cell, CHATTER)) return 0;
  if (kind === 'number' || (kind !== 'words' && isWords)) return 2;
  if (isCategorical(profile)) return 1;
  const length = wordCount(cell);
  const alike = shareOf(below, (other) => isNameLike(other) && wordCount(other) <= length + 1);
  const isShorter = words >= 2 * length || shareOf(below, isPunctuated) > 0.9;
  return alike < 0.1 && isShorter ? 1 : 0;
}

const shapeOf = (cell: string): string => cell.replace(/\d+/g, '0');

function meritOf(row: string[], body: readonly string[][]): number {
  const areNames = filledIn(row).every(isNameLike);
  if (!areNames && row.some((cell) => !Number.isNaN(numberIn(cell)))) return 0;
  const others = body.filter((other) => other.join() !== row.join());
  let merit = 0;
  for (const [column, cell] of row.entries()) {
    const below = filledIn(others.map((other) => other[column] ?? ''));
    if (cell === '') continue;
    // A label recurs in its column, and a name does not.
    const recurs = below.some((other) => other.length <= 50 && keyOf(other) === keyOf(cell));
    if (recurs && shareOf(below, isNameLike) > 0.5) return 0;
    // "source 0" is the first of its kind, if "source 1" follows.
    if (
      /\d/.test(cell) &&
      wordCount(cell) > 1 &&
      shareOf(below, (other) => shapeOf(other) === shapeOf(cell)) > 0.5
    )
      return 0;
    merit += contrast(cell, below, areNames);
  }
  return merit;
}

/** The header's index among the rows, or -1. `width` is how many cells a full row fills. */
export function findHeader(rows: readonly string[][], width: number): number {
  let best = { index: -1, merit: 1 };
  let seen = 0;
  // A full row that is not names is data, unless a blank row sets it off as details of the export.
  let followsData = false;
  for (let index = 0; index < rows.length && seen <= MOST_TITLE_ROWS; index++) {
    const filled = filledIn(rows[index]).length;
    if (filled === 0) {
      if (best.index < 0) followsData = false;
      continue;
    }
    seen++;
    if (filled < Math.max(2, width - 1)) continue;
    const body = spread(rows.slice(index + 1, index + 2000), 200);
    // A title may be as wide as the table, if it holds the separator.
    const isNew = shapeOf(rows[index].join()) !== shapeOf(rows[index - 1]?.join() ?? '');
    const isPlain =
      seen <= 4 && isNew && isHeading(rows[index]) && filledIn(rows[index]).every(isKnownName);
    const merit = followsData && !isPlain ? 0 : meritOf(rows[index], body);
    const needed =
      seen > 1 && !isHeading(rows[index]) && filledIn(rows[index - 1]).length >= width
        ? Infinity
        : best.merit;
    // Of two rows of names, the lower is the header.
    const isLower = isPlain && index === best.index + 1 && merit === needed;
    if (merit > needed || isLower) best = { index, merit };
    else if (merit === 0) followsData = true;
  }
  return best.index;
}

/** In a list of sentences only a word such as "text", or the file's own name, is a header. */
export function findListHeader({ rows, path, format }: Sheet): number {
  const first = rows.findIndex((row) => filledIn(row).length > 0);
  if (first < 0 || !isHeading(rows[first]) || meritOf(rows[first], rows.slice(1, 200)) === 0)
    return -1;
  const [cell] = filledIn(rows[first]);
  const isNamedTable = format !== 'lines' || /\.[ct]sv$/i.test(path);
  const isOwnName = keyOf(cell) === keyOf(withoutExtension(baseName(path)));
  return isNamedTable || isOwnName || /^(text|sentence|label|style)s?$/i.test(cell) ? first : -1;
}
