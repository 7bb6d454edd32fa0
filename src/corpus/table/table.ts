/** A sheet with its header found and everything that is not data taken out. */
import { range } from '../../support/arrays.ts';
import { InputError } from '../../support/errors.ts';
import type { Format } from '../corrections.ts';
import type { Sheet } from '../formats/sheet.ts';
import type { Log } from '../log.ts';
import { holdTo, mostOf } from '../limits.ts';
import { INVISIBLE, keyOf } from '../names.ts';
import { counted, listed, quoted } from '../../support/wording.ts';
import { findHeader, findListHeader, isHeading, mightBeHeading } from './header.ts';
import { commonest, numberIn, spread } from './profile.ts';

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

/** Where a sheet's data lies. */
interface Frame {
  names: string[] | null;
  /** The header's row, or -1. */
  header: number;
  start: number;
  end: number;
  /** How many cells a row usually has; 1 in a list. */
  usualLength: number;
}

const TOTALS = /^(grand )?(totals?|sum):?$/i;
const FOOTER =
  /^((source|notes?|totals?|count):|(exported|generated|downloaded) |[#©*]|\(?\d+ (rows|records))/i;
const RULE = /^(:?[-=]{3,}:?)?$/;

const extentOf = (row: string[]): number => row.findLastIndex((cell) => cell !== '') + 1;
const filledCount = (row: string[]): number => row.filter((cell) => cell !== '').length;

export const nameOf = ({ names }: Table, column: number): string =>
  names?.[column] || `column ${column + 1}`;

export const placeOf = ({ path, lines }: Pick<Table, 'path' | 'lines'>, row: number): string =>
  `${path}, line ${lines[row]}`;

function trimCells({ path, format, rows }: Sheet, lines: number[]): void {
  for (const [index, row] of rows.entries()) {
    holdTo('columns', row.length, path);
    for (let column = 0; column < row.length; column++) {
      const cell = row[column].trim();
      if (cell.length > mostOf('characters'))
        holdTo('characters', cell.length, placeOf({ path, lines }, index));
      row[column] = cell.length < 4 && cell.replace(INVISIBLE, '') === '' ? '' : cell;
    }
    if (format === 'xlsx') row.length = extentOf(row);
  }
}

/** Above a table without a header, a title shows by a blank row under it, or by having no separator. */
function titleRows({ rows, separator }: Sheet): number {
  const blank = rows.slice(0, 6).findLastIndex((row) => filledCount(row) === 0);
  if (blank >= 0 && rows.slice(0, blank).every((row) => filledCount(row) <= 1)) return blank + 1;
  const firstFull = rows.slice(0, 6).findIndex((row) => row.length > 1);
  return separator ? Math.max(0, firstFull) : 0;
}

/** Totals, and notes on where the data is from. */
function footerStart(rows: string[][]): number {
  const isFooter = (row: string[]): boolean => {
    const first = row.find(Boolean);
    if (first === undefined) return true;
    if (TOTALS.test(first))
      return row.every((cell) => cell === first || !/\p{L}/u.test(cell) || cell.startsWith('='));
    return filledCount(row) === 1 && FOOTER.test(first);
  };
  const last = rows.findLastIndex((row) => !isFooter(row));
  return rows.slice(last + 1).some((row) => filledCount(row) > 0) ? last + 1 : rows.length;
}

function findFrame(sheet: Sheet, lines: number[], headerLine: number | undefined): Frame {
  const { path, format, rows } = sheet;
  const sample = spread(rows).filter((row) => filledCount(row) > 0);
  const usualFill = commonest(sample.map(filledCount).filter((n) => n > 1)) ?? 1;
  const isGrid = usualFill > 1;
  const usualLength =
    commonest(sample.map((row) => row.length).filter((n) => n > 1 || !isGrid)) ?? 1;
  if (sheet.names || format === 'prose') {
    const names = sheet.names?.map((name) => name.trim()) ?? null;
    return { names, header: -1, start: 0, end: rows.length, usualLength };
  }

  const header =
    headerLine === undefined
      ? isGrid
        ? findHeader(rows, usualFill)
        : findListHeader(sheet)
      : lines.indexOf(headerLine);
  if (headerLine && header < 0) {
    throw new InputError(`${path}: no row starts on line ${headerLine}, so it is not the header.`);
  }
  let names: string[] | null = rows[header] ?? null;
  // R numbers its rows, in a column that its header leaves out.
  if (
    names?.length === usualLength - 1 &&
    sample.slice(header + 1).every(([first]) => numberIn(first) >= 0)
  ) {
    names = ['', ...names];
  }
  const mayHaveTitle = isGrid && !names && headerLine === undefined && format !== 'json';
  const start = mayHaveTitle ? titleRows(sheet) : header + 1;
  return {
    names,
    header,
    start,
    end: isGrid ? Math.max(start, footerStart(rows)) : rows.length,
    usualLength,
  };
}

/** A separator inside a sentence moves every cell after it, so a row with too many cannot be trusted. */
function reportRagged(
  { path, rows }: Sheet,
  lines: number[],
  kept: number[],
  long: number[],
  { width, least }: { width: number; least: number },
  log: Log,
): void {
  if (long.length > 0) {
    const cause =
      `${placeOf({ path, lines }, long[0])} has ${extentOf(rows[long[0]])} cells where the table has ${width}: ` +
      'a sentence may hold the separator without quotation marks round it.';
    const extent = `${counted(long.length, 'such row')} of ${kept.length + long.length}`;
    if (long.length > Math.max(1, kept.length / 10))
      throw new InputError(`${cause} There are ${extent}.`);
    log.warn(`${cause} Left out: ${extent}.`);
  }
  const short = kept.filter((index) => rows[index].length < least && extentOf(rows[index]) > 0);
  if (short.length > 0) {
    log.warn(
      `${placeOf({ path, lines }, short[0])} has ${counted(rows[short[0]].length, 'cell')} where the table has ${width}. ` +
        `In ${counted(short.length, 'such row')}, the last cells were taken to be empty.`,
    );
  }
}

export function tableOf(sheet: Sheet, headerLine: number | undefined, log: Log): Table {
  const { path, format, rows, separator } = sheet;
  const lines = sheet.lines ?? rows.map((_, index) => index + 1);
  trimCells(sheet, lines);
  const { names, header, start, end, usualLength } = findFrame(sheet, lines, headerLine);
  if (!sheet.names && format !== 'prose') log.report(path, { header: lines[header] ?? 0 });
  const rowShown = (index: number): string =>
    `${path}: line ${lines[index]} (${listed(rows[index].filter(Boolean).map(quoted), 4)})`;
  if (header >= 0 && headerLine === undefined && !isHeading(rows[header])) {
    log.inform(
      `${rowShown(header)} was taken for the names of the columns. If it is data, choose no header.`,
    );
  }
  if (!names && headerLine === undefined && mightBeHeading(rows[start] ?? [])) {
    log.inform(
      `${rowShown(start)} was taken for data. If it names the columns, choose it as the header.`,
    );
  }

  const width = separator
    ? (names?.length ?? usualLength)
    : rows.reduce((most, row) => Math.max(most, row.length), names?.length ?? 1);
  holdTo('cells', width * rows.length, path);
  const heading = header >= 0 && width > 1 ? keyOf(rows[header].join()) : null;
  const long: number[] = [];
  const reasonAgainst = (row: string[], index: number): string | null => {
    if (index < start) return 'rows above the table';
    if (index >= end) return 'totals and notes under the table';
    if (row.length > width && extentOf(row) > width) {
      long.push(index);
      return 'rows with too many cells';
    }
    if (index === start && heading && extentOf(row) > 1 && row.every((cell) => RULE.test(cell)))
      return 'rules under the header';
    const mayRepeat = heading && row[0]?.length === rows[header][0].length;
    return mayRepeat && keyOf(row.join()) === heading ? 'repeats of the header' : null;
  };
  const kept = range(rows.length).filter((index) => {
    const reason = reasonAgainst(rows[index], index);
    if (reason && index !== header && filledCount(rows[index]) > 0) {
      log.leaveOut(reason, placeOf({ path, lines }, index));
    }
    return reason === null;
  });
  if (separator)
    reportRagged(sheet, lines, kept, long, { width, least: Math.min(width, usualLength) }, log);
  const columns = range(width).map((column) => kept.map((index) => rows[index][column] ?? ''));
  return { path, format, names, columns, lines: kept.map((index) => lines[index]) };
}
