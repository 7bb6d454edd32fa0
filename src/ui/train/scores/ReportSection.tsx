/** One table of a report, with its notes and its export menu. */
import type { ReactNode } from 'react';
import { TableMenu } from '../../export/FigureMenu.tsx';
import { DataTable } from '../../kit/index.ts';
import type { Section } from './report-tables.ts';

export function ReportSection({ section: { table, notes } }: { section: Section }): ReactNode {
  return (
    <section className="report-section">
      <div className="row">
        <h3>{table.title}</h3>
        <TableMenu title={table.title} table={() => table} />
      </div>
      {notes.length > 0 && <p className="small muted">{notes.join(' ')}</p>}
      <DataTable table={table} decimals={3} />
    </section>
  );
}
