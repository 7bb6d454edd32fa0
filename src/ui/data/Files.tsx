/** Each file as it was read, with its first rows. */
import { useState, type ReactNode } from 'react';
import { correctionFor } from '../../corpus/corrections.ts';
import { factsOf, type FileReport, type Role } from '../../corpus/log.ts';
import { Card, Select, Switch, usePaged } from '../kit/index.ts';
import { FileFields, type FileProps } from './FileFields.tsx';
import { correctFile, useNewCorpus } from './new-corpus.ts';
import { Pickers } from './Pickers.tsx';
import { rolesShown, withRole } from './roles.ts';

const COLUMNS_SHOWN = 60;

const ROLES: Record<Role, string> = {
  text: 'Sentences',
  label: 'Style label',
  group: 'Pair id',
  split: 'Split',
  ignored: 'Other',
};

function FirstRows({ report, correction, isForAll }: FileProps): ReactNode {
  const { path, columns = [], firstRows = [] } = report;
  const roles = rolesShown(report, correction);
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so keys must reach it
    <div className="table-scroll" tabIndex={0}>
      <table className="table data-rows" aria-label={`First rows of ${path}`}>
        {columns.length > 1 && (
          <thead>
            <tr>
              {columns.slice(0, COLUMNS_SHOWN).map(({ name }, column) => (
                <th key={column} scope="col">
                  <bdi className="truncate">{name}</bdi>
                  <Select
                    aria-label={`Role of ${name}`}
                    value={roles[column]}
                    options={ROLES}
                    onChange={(role) =>
                      correctFile(isForAll ? null : path, withRole(roles, column, role))
                    }
                  />
                </th>
              ))}
            </tr>
          </thead>
        )}
        <tbody>
          {firstRows.map((row, index) => (
            <tr key={index}>
              {row.slice(0, COLUMNS_SHOWN).map((cell, column) => (
                <td key={column} className={roles[column] === 'ignored' ? 'muted' : undefined}>
                  <bdi>{cell}</bdi>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function File({ opens, ...file }: FileProps & { opens: boolean }): ReactNode {
  const { report, correction } = file;
  const { path, skipped } = report;
  const [isOpen, setOpen] = useState(opens);
  return (
    <li className="data-file baseline">
      <input
        type="checkbox"
        aria-label={`Read ${path}`}
        checked={!(correction.skip ?? skipped)}
        onChange={(event) => correctFile(path, { skip: !event.target.checked })}
      />
      <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          <bdi>{path}</bdi> <span className="small muted">{factsOf(report).join(' · ')}</span>
        </summary>
        {isOpen && (
          <div className="stack">
            <FileFields {...file} />
            {!skipped && report.firstRows && <FirstRows {...file} />}
          </div>
        )}
      </details>
    </li>
  );
}

export function Files({ reports }: { reports: FileReport[] }): ReactNode {
  const [shown, more] = usePaged(reports, 20);
  const [isForAll, setForAll] = useState(false);
  const { reading, corrections } = useNewCorpus();
  const first =
    reports.find(({ path }) => reading?.problem?.message.startsWith(path)) ??
    reports.find(({ skipped }) => !skipped);
  return (
    <Card title="Files" className="data-files" actions={<Pickers isAdding />}>
      {reports.length > 1 && (
        <Switch checked={isForAll} onChange={setForAll}>
          Correct the format and columns of all files at once
        </Switch>
      )}
      <ul>
        {[...new Set(first ? [...shown, first] : shown)].map((report) => (
          <File
            key={report.path}
            report={report}
            correction={correctionFor(report.path, corrections)}
            isForAll={isForAll}
            opens={report === first}
          />
        ))}
      </ul>
      {more}
    </Card>
  );
}
