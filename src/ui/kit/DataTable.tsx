/** A table of plain values, shown a page at a time. The same data is what exports write. */
import { useState, type ReactNode } from 'react';
import type { Cell, Table } from '../../support/table.ts';
import { Button } from './Button.tsx';
import { formatCount, formatNumber } from './format.ts';

export type { Cell, Table };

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

export interface Order {
  column: string;
  direction: 'ascending' | 'descending';
}

/** Empty cells go last either way. */
export function sorted(table: Table, order: Order | null): Table {
  const column = order ? table.columns.indexOf(order.column) : -1;
  if (column < 0) return table;
  const sign = order!.direction === 'ascending' ? 1 : -1;
  const { compare } = new Intl.Collator();
  const rows = table.rows.toSorted(({ [column]: a }, { [column]: b }) => {
    if (a === null || a === '' || b === null || b === '')
      return Number(!a && a !== 0) - Number(!b && b !== 0);
    return sign * (typeof a === 'number' ? a - Number(b) : compare(a, String(b)));
  });
  return { ...table, rows };
}

interface DataTableProps {
  table: Table;
  /** Fixed places for every column that holds a fraction, so that its figures line up. */
  decimals?: number;
  /** With `onOrder`, the headings are buttons. The caller sorts, so that an export agrees. */
  order?: Order | null;
  onOrder?: (order: Order) => void;
}

export function DataTable({ table, decimals, order, onOrder }: DataTableProps): ReactNode {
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
  const directionOf = (name: string): Order['direction'] | undefined =>
    order?.column === name ? order.direction : undefined;
  const show = (cell: Cell, column: number): ReactNode =>
    typeof cell === 'string' ? <bdi>{cell}</bdi> : formatNumber(cell, places[column]);
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so keys must reach it
    <div className="table-scroll" tabIndex={0}>
      <table className="table" aria-label={title}>
        <thead>
          <tr>
            {columns.map((name, column) => (
              <th
                key={column}
                scope="col"
                className={classes[column]}
                aria-sort={directionOf(name)}
              >
                {onOrder ? (
                  <button
                    type="button"
                    className="sorts"
                    onClick={() =>
                      onOrder({
                        column: name,
                        direction: directionOf(name) === 'ascending' ? 'descending' : 'ascending',
                      })
                    }
                  >
                    {name}
                  </button>
                ) : (
                  name
                )}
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
