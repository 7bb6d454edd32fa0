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

const PAGE = 100;

interface DataTableProps {
  table: Table;
  /** Fixed places for every column that holds a fraction, so that its figures line up. */
  decimals?: number;
}

export function DataTable({ table, decimals }: DataTableProps): ReactNode {
  const [shown, setShown] = useState(PAGE);
  const { title, columns, rows } = table;
  const alignments = columns.map((_, column) =>
    rows.some((row) => typeof row[column] === 'number') ? 'numeric' : undefined,
  );
  const places = columns.map((_, column) =>
    rows.some(({ [column]: cell }) => typeof cell === 'number' && cell % 1 !== 0)
      ? decimals
      : undefined,
  );
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so keys must reach it
    <div className="table-scroll" tabIndex={0}>
      <table className="table" aria-label={title}>
        <thead>
          <tr>
            {columns.map((name, column) => (
              <th key={column} scope="col" className={alignments[column]}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, shown).map((row, index) => (
            <tr key={index}>
              {row.map((cell, column) => (
                <td key={column} className={alignments[column]}>
                  {typeof cell === 'string' ? (
                    <bdi>{cell}</bdi>
                  ) : (
                    formatNumber(cell, places[column])
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > shown && (
        <Button variant="quiet" size="small" onClick={() => setShown(shown + 5 * PAGE)}>
          Show more ({formatCount(rows.length - shown)} left)
        </Button>
      )}
    </div>
  );
}
