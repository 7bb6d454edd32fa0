/** Every rewrite of the newest evaluation, to search, sort and export. */
import { TextSearch } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { rewriteTable } from '../../../evaluation/report-rows.ts';
import { TableMenu } from '../../export/FigureMenu.tsx';
import { capitalised, DataTable, Empty, formatCount, sorted, type Order } from '../../kit/index.ts';
import { useReports } from '../../useStudio.ts';
import { searchable, useScene } from '../scene.ts';

export function EveryRewrite(): ReactNode {
  const rewriting = useReports(useScene().record.id)?.evaluation?.rewriting;
  const [search, setSearch] = useState('');
  const [order, setOrder] = useState<Order | null>(null);
  const all = useMemo(() => rewriting && rewriteTable(rewriting), [rewriting]);
  const texts = useMemo(
    () =>
      all?.rows.map((row) => searchable(row.filter((cell) => typeof cell === 'string').join(' '))),
    [all],
  );
  if (!all || !texts) {
    return (
      <Empty icon={TextSearch} title="No rewrites yet">
        Evaluate the run, and each of its held-out rewrites will be here with its scores.
      </Empty>
    );
  }
  const wanted = searchable(search).trim();
  const rows = all.rows.filter((_, row) => texts[row].includes(wanted));
  const table = sorted({ ...all, columns: all.columns.map(capitalised), rows }, order);
  return (
    <div className="every-rewrite column">
      <div className="row">
        <input
          type="search"
          aria-label="Search the rewrites"
          placeholder="Search"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <output className="small muted">
          {formatCount(rows.length)} of {formatCount(all.rows.length)}. Slips are negations, names
          and numbers that were lost, and negations that were added.
        </output>
        <span className="push">
          <TableMenu title="the rewrites" table={() => table} />
        </span>
      </div>
      <DataTable table={table} decimals={2} order={order} onOrder={setOrder} />
    </div>
  );
}
