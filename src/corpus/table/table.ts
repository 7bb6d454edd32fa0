/** A sheet with its header found and everything that is not data taken out. */
import { range } from '../../support/arrays.ts';
import { InputError } from '../../support/errors.ts';
import type { Format } from '../corrections.ts';
import type { Sheet } from '../formats/sheet.ts';
import type { Journal } from '../journal.ts';
import { holdTo } from '../limits.ts';
import { keyOf } from '../names.ts';
import { counted } from '../wording.ts';
import { findHeader } from './header.ts';
import { commonest, spread } from './profile.ts';

export interface Table {
  path: string;
  format: Format;
  /** Null without a header. */
  names: string[] | null;
  /** Trimmed and equally long. A blank row stays, so that nothing after it shifts. */
  columns: string[][];
  /** The line of each row. */
  lines: number[];
}

const TOTALS = /^(grand )?(totals?|sum):?$/i;

const extentOf = (row: string[]): number => row.findLastIndex((cell) => cell !== '') + 1;
const filledCount = (row: string[]): number => row.filter((cell) => cell !== '').length;

export const nameOf = ({ names }: Table, column: number): string =>
  names?.[column] || `column ${column + 1}`;

export const placeOf = ({ path, lines }: Pick<Table, 'path' | 'lines'>, row: number): string =>
  `${path}, line ${lines[row]}`;

/** Above a table without a header, a title shows only by the blank row under it. */
function titleRows(rows: string[][]): number {
  const blank = rows.slice(0, 6).findLastIndex((row) => filledCount(row) === 0);
  return rows.slice(0, blank + 1).every((row) => filledCount(row) <= 1) ? blank + 1 : 0;
}

export function tableOf(sheet: Sheet, headerLine: number | undefined, journal: Journal): Table {
  const { path, format, rows } = sheet;
  const lines = sheet.lines ?? rows.map((_, index) => index + 1);
  const place = (row: number): string => placeOf({ path, lines }, row);
  for (const [index, row] of rows.entries()) {
    if (row.length > 1) holdTo('columns', row.length, path);
    for (let column = 0; column < row.length; column++) row[column] = row[column].trim();
    if (format === 'xlsx') rows[index] = row.slice(0, extentOf(row));
  }

  const sample = spread(rows).filter((row) => filledCount(row) > 0);
  const isGrid = sample.some((row) => filledCount(row) > 1);
  const usualFill = isGrid ? (commonest(sample.map(filledCount).filter((n) => n > 1)) ?? 1) : 1;
  const mayHaveHeader = !sheet.names && format !== 'prose';
  let header = -1;
  if (mayHaveHeader)
    header = headerLine === undefined ? findHeader(rows, usualFill) : lines.indexOf(headerLine);
  if (mayHaveHeader && headerLine && header < 0) {
    throw new InputError(`${path}: no row starts on line ${headerLine}, so it is not the header.`);
  }
  const names = sheet.names?.map((name) => name.trim()) ?? rows[header] ?? null;
  const start =
    header >= 0 ? header + 1 : isGrid && !names && headerLine === undefined ? titleRows(rows) : 0;
  for (const index of range(header >= 0 ? header : start)) {
    if (filledCount(rows[index]) > 0) journal.leaveOut('rows above the table', place(index));
  }

  // A separator inside a sentence moves every cell after it, so such a row cannot be trusted.
  const isSeparated = sheet.separator !== undefined;
  const usualLength = commonest(sample.map((row) => row.length).filter((n) => n > 1 || !isGrid));
  const width = isSeparated
    ? (names?.length ?? usualLength ?? 1)
    : rows.reduce((most, row) => Math.max(most, row.length), names?.length ?? 1);
  holdTo('cells', width * rows.length, path);
  const heading = header >= 0 && isGrid ? keyOf(rows[header].join()) : null;
  const last = rows.findLastIndex((row) => filledCount(row) > 0);
  const [long, short]: number[][] = [[], []];
  const isData = (row: string[], index: number): boolean => {
    let reason: string | undefined;
    if (extentOf(row) > width) {
      long.push(index);
      reason = 'rows with too many cells';
    } else if (heading && row[0]?.length === names?.[0].length && keyOf(row.join()) === heading) {
      reason = 'repeats of the header';
    } else if (index === last && isGrid && TOTALS.test(row.find(Boolean) ?? '')) {
      reason = 'rows of totals';
    } else if (isSeparated && row.length < Math.min(width, usualLength ?? 1) && extentOf(row) > 0) {
      short.push(index);
    }
    if (reason) journal.leaveOut(reason, place(index));
    return reason === undefined;
  };
  const kept = range(rows.length).filter((index) => index >= start && isData(rows[index], index));

  if (long.length > 0) {
    const cause =
      `${place(long[0])} has ${extentOf(rows[long[0]])} cells where the table has ${width}: ` +
      'a sentence may hold the separator without quotation marks round it.';
    const extent = `${counted(long.length, 'such row')} of ${rows.length - start}`;
    if (long.length > Math.max(1, kept.length / 10))
      throw new InputError(`${cause} There are ${extent}.`);
    journal.warn(`${cause} Left out: ${extent}.`);
  }
  if (short.length > 0) {
    journal.warn(
      `${place(short[0])} has ${counted(rows[short[0]].length, 'cell')} where the table has ${width}. ` +
        `In ${counted(short.length, 'such row')}, the last cells were taken to be empty.`,
    );
  }
  journal.report(path, { header: mayHaveHeader ? (lines[header] ?? 0) : undefined });
  const columns = range(width).map((column) => kept.map((index) => rows[index][column] ?? ''));
  return { path, format, names, columns, lines: kept.map((index) => lines[index]) };
}
