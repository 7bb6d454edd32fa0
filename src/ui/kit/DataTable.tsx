/** A table of plain values, shown a page at a time. The same data is what exports write. */
import { useState, type ReactNode } from 'react';
import { Button } from './Button.tsx';
import { formatCount, formatNumber } from './format.ts';

export type Cell = string | number | null;

export interface Table {
  title: string;
  columns: string[];
  rows: Cell[][];
  /** The names of the columns that hold corpus text, which an export can leave out. */
  textColumns?: string[];
}

/** The first items of a long list, and a button that shows more while there are any. */
export function usePaged<Item>(items: Item[], page: number): [shown: Item[], more: ReactNode] {
  const [count, setCount] = useState(page);
  const more = items.length > count && (
    <Button variant="quiet" size="small" onClick={() => setCount(count + 5 * page)}>
      Show more ({formatCount(items.length - count)} left)
    </Button>
  );
  return [items.slice(0, count), more];
}

interface DataTableProps {
  table: Table;
  /** Fixed places for every column that holds a fraction, so that its figures line up. */
  decimals?: number;
}

export function DataTable({ table, decimals }: DataTableProps): ReactNode {
  const { title, columns, rows, textColumns } = table;
  const [shown, more] = usePaged(rows, 100);
  const classes = columns.map((name, column) => {
    if (textColumns?.includes(name)) return 'sentences';
    return rows.some((row) => typeof row[column] === 'number') ? 'numeric' : undefined;
  });
  const places = columns.map((_, column) =>
    rows.some(({ [column]: cell }) => typeof cell === 'number' && cell % 1 !== 0)
      ? decimals
      : undefined,
  );
  const show = (cell: Cell, column: number): ReactNode =>
    typeof cell === 'string' ? <bdi>{cell}</bdi> : formatNumber(cell, places[column]);
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so keys must reach it
    <div className="table-scroll" tabIndex={0}>
      <table className="table" aria-label={title}>
        <thead>
          <tr>
            {columns.map((name, column) => (
              <th key={column} scope="col" className={classes[column]}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((row, index) => (
            <tr key={index}>
              {row.map((cell, column) => (
                <td key={column} className={classes[column]}>
                  {show(cell, column)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </div>
  );
}
