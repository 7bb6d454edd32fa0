/** A form that asks for a report, beside the report's tables. */
import type { ReactNode } from 'react';
import { TableMenu } from '../../export/FigureMenu.tsx';
import { JobStatus } from '../../export/JobStatus.tsx';
import type { Job } from '../../export/useJob.ts';
import { DataTable } from '../../kit/index.ts';
import type { Section } from './report-tables.ts';

interface ReportPanelProps {
  form: ReactNode;
  job: Job;
  sections?: Section[];
  /** Stands above the tables, or in their place. */
  children: ReactNode;
}

export function ReportPanel({ form, job, sections, children }: ReportPanelProps): ReactNode {
  return (
    <div className="evaluation-columns">
      <div className="stack">{form}</div>
      <div className="stack">
        <JobStatus job={job} />
        {children}
        {sections?.map(({ table, notes }) => (
          <section key={table.title} className="report-section">
            <div className="row">
              <h3>{table.title}</h3>
              <TableMenu title={table.title} table={() => table} />
            </div>
            {notes.length > 0 && <p className="small muted">{notes.join(' ')}</p>}
            <DataTable table={table} decimals={3} />
          </section>
        ))}
      </div>
    </div>
  );
}
