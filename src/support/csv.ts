/** A table as CSV, in which a user's text stays text. */
import Papa from 'papaparse';
import type { Table } from './table.ts';

/** What a spreadsheet would run as a formula, also behind blanks or in full-width form. */
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/;

/** Strings are quoted, so a spreadsheet that splits on semicolons finds no cell inside one. */
export function toCsv({ columns, rows }: Table): string {
  const csv = Papa.unparse([columns, ...rows], {
    escapeFormulae: FORMULA,
    quotes: (cell: unknown) => typeof cell === 'string',
  });
  // Without a byte order mark, Excel reads the file in the system's legacy encoding.
  return `\uFEFF${csv}\r\n`;
}

/** TSV as Embedding Projector reads it: no quoting, so a cell can hold no tab or line break. */
export function toTsv(rows: readonly (readonly (string | number | null)[])[]): string {
  const write = (cell: string | number | null): string => {
    if (typeof cell !== 'string') return String(cell ?? '');
    const line = cell.replace(/[\t\r\n]+/g, ' ');
    // A spreadsheet strips an opening quote, and would then find the formula behind it.
    return FORMULA.test(line.replace(/^"+/, '')) ? `'${line}` : line;
  };
  return rows.map((row) => `${row.map(write).join('\t')}\n`).join('');
}
