/** A table as CSV, in which a user's text stays text. */
import Papa from 'papaparse';
import type { Table } from './table.ts';

/** What a spreadsheet would run as a formula, also behind blanks or in full-width form. */
export const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/;

/** Strings are quoted, so a spreadsheet that splits on semicolons finds no cell inside one. */
export function toCsv({ columns, rows }: Table): string {
  const csv = Papa.unparse([columns, ...rows], {
    escapeFormulae: FORMULA,
    quotes: (cell: unknown) => typeof cell === 'string',
  });
  // Without a byte order mark, Excel reads the file in the system's legacy encoding.
  return `\uFEFF${csv}\r\n`;
}
