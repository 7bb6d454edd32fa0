/** CSV, TSV and their kin, `source ||| target` among them. */
import Papa from 'papaparse';
import { InputError } from '../../support/errors.ts';
import { holdTo } from '../limits.ts';
import { has, baseName, STYLE } from '../names.ts';
import { isHeading, MOST_TITLE_ROWS } from '../table/header.ts';
import { commonest, shareOf } from '../table/profile.ts';
import { countOf, lineAt, linesOf, type Sheet } from './sheet.ts';

const SAMPLE_CHARACTERS = 200_000;
const BARS = '|||';
const PUNCTUATION = [',', ';', '|'];
const QUOTED_TSV_CELL = /(?<=^|\t)"[^"]*(?:""[^"]*)*"(?=\t|$)/gm;

/** Excel's way to name the separator, on a line of its own. */
export const SEPARATOR_LINE = /^"?sep=(.)"?[^\S\n]*(?=\n)/i;

const parseQuoted = (text: string, delimiter: string): Papa.ParseResult<string[]> =>
  Papa.parse<string[]>(text, { delimiter, newline: '\n' });

const isFilled = (row: string[]): boolean => row.some((cell) => cell.trim() !== '');

interface Trial {
  separator: string;
  /** The share of rows that have the usual number of cells. */
  regular: number;
  hasHeader: boolean;
  /** Whether the mark stands where punctuation would not. */
  isTight: boolean;
  flaws: number;
}

function tryOut(sample: string, separator: string): Trial | null {
  const { data, errors } = parseQuoted(sample, separator);
  const rows = data.filter(isFilled);
  const header = rows.slice(0, MOST_TITLE_ROWS + 1).find((row) => row.length > 1 && isHeading(row));
  const widths = rows.map((row) => row.length);
  const width = header?.length ?? commonest(widths.filter((each) => each > 1));
  if (width === undefined) return null;
  // Title rows come before the table, and say nothing about it.
  const body = widths.slice(
    header ? rows.indexOf(header) : Math.min(widths.indexOf(width), widths.length / 3),
  );
  const halfQuoted = rows.flat().filter((cell) => cell.startsWith(' "')).length;
  return {
    separator,
    regular: shareOf(body, (each) => each === width),
    hasHeader: header !== undefined,
    isTight: separator === '\t' || !readsAsPunctuation(sample, separator[0]),
    flaws: errors.length + halfQuoted,
  };
}

/** In a sentence a comma is followed by a space or a digit; between cells it seldom is. */
function readsAsPunctuation(sample: string, mark: string): boolean {
  const outsideQuotes = sample.replace(/"[^"]*"/g, '""');
  const lines = outsideQuotes.split('\n').filter((line) => line.includes(mark));
  const tight = new RegExp(`[${mark}](?!\\s|$|\\d{3}\\b|["'”’](\\s|$))`);
  return mark !== '|' && shareOf(lines, (line) => tight.test(line)) < 0.7;
}

/**
 * The separator, or null for plain text. A name such as "pairs.csv" counts only where the content
 * could be read either way.
 */
export function findSeparator(text: string, path: string): string | null {
  const declared = SEPARATOR_LINE.exec(text)?.[1];
  if (declared) return declared;
  const cut = text.length > SAMPLE_CHARACTERS ? text.lastIndexOf('\n', SAMPLE_CHARACTERS) : -1;
  const sample = text.slice(0, cut > 0 ? cut : SAMPLE_CHARACTERS);
  const lines = sample.split('\n').filter((line) => line.trim() !== '');
  const shareWith = (mark: string): number => shareOf(lines, (line) => line.trim().includes(mark));
  if (shareWith(BARS) >= 0.5) return BARS;
  if (shareWith('\t') >= 0.5) return '\t';

  const isNamedTable = /\.(csv|tsv|psv)$/i.test(path);
  const merit = ({ regular, hasHeader, isTight, flaws, separator }: Trial): number =>
    regular +
    Number(hasHeader) +
    Number(isTight) / 2 -
    Math.min(flaws, 9) / 100 -
    separator.length / 1000;
  const trials = ['\t', ...PUNCTUATION, ', ', '; ']
    .flatMap((separator) => tryOut(sample, separator) ?? [])
    .filter(({ regular, hasHeader, isTight }) => {
      if (hasHeader && (isTight || isNamedTable || regular >= 0.6)) return true;
      if (isNamedTable)
        return isTight ? regular >= 0.4 : regular >= 0.9 && !has(baseName(path), STYLE);
      // Chinese and Japanese put no space after a comma either, but few lines have equally many.
      return isTight && regular >= 0.8 && lines.length > 1;
    })
    .toSorted((a, b) => merit(b) - merit(a));
  return trials[0]?.separator ?? null;
}

/**
 * In most TSV files a quotation mark is an ordinary character, and to take it for quoting merges
 * rows. Spreadsheets do quote, so that is believed where every mark fits it and some cell needs it.
 */
function isQuotedTsv(text: string, path: string): boolean {
  const cells = text.match(QUOTED_TSV_CELL)?.map((cell) => cell.slice(1, -1));
  if (!cells) return false;
  const outside = text.replace(QUOTED_TSV_CELL, '');
  if (outside.includes('"')) return false;
  if (!/\p{L}/u.test(outside) || cells.some((cell) => cell.includes('""'))) return true;
  if (cells.some((cell) => /[\t\n]/.test(cell))) {
    const filled = linesOf(text, path).filter((line) => line !== '');
    return new Set(filled.map((line) => countOf(line, '\t'))).size > 1;
  }
  // Excel quotes exactly the cells that hold a comma.
  return cells.length > 2 && !outside.includes(',') && cells.every((cell) => cell.includes(','));
}

export function parseDelimited(
  path: string,
  whole: string,
  separator: string,
  chosenQuoting?: boolean,
): Sheet {
  const text = whole.replace(SEPARATOR_LINE, '');
  holdTo('cells', countOf(text, separator), path);
  const plainLines = linesOf(text, path);
  const literally = (): Sheet => {
    const rows = plainLines.map((line) => line.split(separator));
    return { path, format: 'table', rows, separator, quoting: false };
  };
  const quoting =
    chosenQuoting ?? (separator === '\t' ? isQuotedTsv(text, path) : separator !== BARS);
  if (!quoting) return literally();

  const { data: rows, errors } = parseQuoted(text.replace(/\n$/, ''), separator);
  if (errors.length > 0) {
    const widths = new Set(plainLines.filter(Boolean).map((line) => countOf(line, separator)));
    if (chosenQuoting === undefined && widths.size === 1 && !text.includes('""'))
      return literally();
    throw new InputError(
      `${path}, line ${lineAt(text, errors[0].index ?? 0)}: a quotation mark opens a cell and ` +
        'does not close it. Mend the line, or turn quoting off if the marks are part of the text.',
    );
  }
  let next = 1;
  const lines = rows.map((row) => {
    const line = next;
    next += row.reduce((sum, cell) => sum + countOf(cell, '\n'), 1);
    return line;
  });
  return { path, format: 'table', rows, lines, separator, quoting };
}

/** A table of one column has no separator to show for it, but may still quote its cells. */
export function isQuotedColumn(text: string, path: string): boolean {
  if (!/\.(csv|tsv)$/i.test(path) || !/^"/m.test(text)) return false;
  return !text.replace(QUOTED_TSV_CELL, '').includes('"');
}

/** The line of the first cell that seems to have swallowed whole rows, between two stray quotation marks. */
export function findSwallowedRows({ rows, lines, separator = '' }: Sheet): number | undefined {
  const isRow = (line: string, cells: string[]): boolean =>
    line.split(separator).filter((cell) => /^\S/.test(cell)).length >= cells.length;
  const row = rows.findIndex(
    (cells) =>
      cells.length > 1 &&
      cells.some((cell) => cell.includes('\n')) &&
      cells
        .join(separator)
        .split('\n')
        .every((line) => isRow(line, cells)),
  );
  return lines?.[row];
}
