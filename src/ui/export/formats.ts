/** The text formats that a table exports to. A user's text stays text in each. */
import type { Cell, Table } from '../kit/index.ts';

export function holdsText(table: Table): boolean {
  return table.rows.length > 0 && (table.textColumns ?? []).length > 0;
}

export function withoutText({ title, columns, rows, textColumns = [] }: Table): Table {
  const isKept = (_: unknown, column: number): boolean => !textColumns.includes(columns[column]);
  return { title, columns: columns.filter(isKept), rows: rows.map((row) => row.filter(isKept)) };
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
