/** Each file as it was read, with its first rows. */
import { useState, type ReactNode } from 'react';
import { correctionFor, type FileCorrection } from '../../corpus/corrections.ts';
import { factsOf, type FileReport, type Role } from '../../corpus/journal.ts';
import { Button, Card, formatCount, Switch } from '../kit/index.ts';
import { Choice } from './controls.tsx';
import { FileFields } from './FileFields.tsx';
import { correctFile, useIntake } from './intake.ts';
import { Pickers } from './Pickers.tsx';
import { rolesShown, withRole } from './roles.ts';

const PAGE = 20;
const COLUMNS_SHOWN = 60;

const ROLES: Record<Role, string> = {
  text: 'Sentences',
  label: 'Style label',
  group: 'Pair id',
  split: 'Split',
  ignored: 'Not read',
};

interface FileProps {
  report: FileReport;
  correction: FileCorrection;
  onChange: (changes: FileCorrection) => void;
}

function FirstRows({ report, correction, onChange }: FileProps): ReactNode {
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
                  <Choice
                    aria-label={`Role of ${name}`}
                    value={roles[column]}
                    options={ROLES}
                    onChoose={(role) => onChange(withRole(roles, column, role))}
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

function File({
  report,
  isForAll,
  opens,
}: {
  report: FileReport;
  isForAll: boolean;
  opens: boolean;
}): ReactNode {
  const { path, within = path, skipped } = report;
  const corrections = useIntake((state) => state.corrections);
  const [isOpen, setOpen] = useState(opens);
  const correction = correctionFor(path, corrections);
  const onChange = (changes: FileCorrection): void => correctFile(isForAll ? null : path, changes);
  return (
    <li className="data-file">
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
            <FileFields
              report={report}
              correction={correction}
              onLayout={onChange}
              onDecoding={(changes) => correctFile(isForAll ? null : within, changes)}
            />
            {!skipped && report.firstRows && <FirstRows {...{ report, correction, onChange }} />}
          </div>
        )}
      </details>
    </li>
  );
}

export function Files({ reports }: { reports: FileReport[] }): ReactNode {
  const [shown, setShown] = useState(PAGE);
  const [isForAll, setForAll] = useState(false);
  const problem = useIntake(({ reading }) => reading?.problem?.message);
  const first =
    reports.find(({ path }) => problem?.startsWith(path)) ??
    reports.find(({ skipped }) => !skipped);
  return (
    <Card title="Files" className="data-files" actions={<Pickers isAdding />}>
      {reports.length > 1 && (
        <Switch checked={isForAll} onChange={setForAll}>
          Correct the format and columns of all files at once
        </Switch>
      )}
      <ul>
        {reports
          .filter((report, index) => index < shown || report === first)
          .map((report) => (
            <File key={report.path} report={report} isForAll={isForAll} opens={report === first} />
          ))}
      </ul>
      {reports.length > shown && (
        <Button variant="quiet" size="small" onClick={() => setShown(shown + 10 * PAGE)}>
          Show more ({formatCount(reports.length - shown)} left)
        </Button>
      )}
    </Card>
  );
}
