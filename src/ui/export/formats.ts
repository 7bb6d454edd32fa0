/** The text formats that a table exports to. A user's text stays text in each. */
import { FORMULA } from '../../support/csv.ts';
import type { Cell, Table } from '../kit/index.ts';

export function holdsText(table: Table): boolean {
  return table.rows.length > 0 && (table.textColumns ?? []).length > 0;
}

export function withoutText({ title, columns, rows, textColumns = [] }: Table): Table {
  const isKept = (_: unknown, column: number): boolean => !textColumns.includes(columns[column]);
  return { title, columns: columns.filter(isKept), rows: rows.map((row) => row.filter(isKept)) };
}

/** TSV as Embedding Projector reads it: no quoting, so a cell can hold no tab or line break. */
export function toTsv(rows: readonly (readonly Cell[])[]): string {
  const write = (cell: Cell): string => {
    if (typeof cell !== 'string') return String(cell ?? '');
    const line = cell.replace(/[\t\r\n]+/g, ' ');
    // A spreadsheet strips an opening quote, and would then find the formula behind it.
    return FORMULA.test(line.replace(/^"+/, '')) ? `'${line}` : line;
  };
  return rows.map((row) => `${row.map(write).join('\t')}\n`).join('');
}

export function toMarkdown({ columns, rows }: Table): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |\n`;
  const rules = columns.map((_, column) =>
    rows.some((row) => typeof row[column] === 'number') ? '--:' : '---',
  );
  return [
    line(columns.map(markdownCell)),
    line(rules),
    ...rows.map((row) => line(row.map(markdownCell))),
  ].join('');
}

function markdownCell(cell: Cell): string {
  if (cell === null) return '';
  if (typeof cell === 'number') {
    return String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(4)));
  }
  return markdownText(cell);
}

export function markdownText(text: string): string {
  return (
    text
      .replace(/\s+/g, ' ')
      .replace(/[\\`*_[\]<>|&~$@]/g, '\\$&')
      // GitHub's flavour would turn a bare address into a link.
      .replace(/:(?=\/\/)|(?<=www)\./gi, '\\$&')
  );
}
