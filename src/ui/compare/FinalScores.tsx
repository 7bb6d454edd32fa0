/** The table of each variant's last scores, and the one of what sets the variants apart. */
import type { ReactNode } from 'react';
import { groupBy } from '../../support/arrays.ts';
import { TableMenu } from '../export/FigureMenu.tsx';
import { capitalised, Card, DataTable, formatCount, formatNumber, StyleTag } from '../kit/index.ts';
import {
  differences,
  finalScores,
  formatSpread,
  measuresOf,
  nameOf,
  numeric,
  readable,
  SPREAD_NOTE,
  type SpreadTable,
} from './tables.ts';
import type { Spread, Variant } from './variants.ts';

export function SpreadMenu({ table }: { table: SpreadTable }): ReactNode {
  return (
    <TableMenu title={table.title} table={() => numeric(table)} readable={() => readable(table)} />
  );
}

export function FinalScores({ variants }: { variants: Variant[] }): ReactNode {
  const table = finalScores(variants);
  const measures = measuresOf(variants);
  const spaces = [...groupBy(measures, ({ space }) => space)];
  const anySpread = table.rows.some(({ spreads }) => spreads.some((s) => s && s.n > 1));
  return (
    <Card title={table.title} actions={<SpreadMenu table={table} />}>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so keys must reach it */}
      <div className="table-scroll" tabIndex={0}>
        <table className="table final-scores" aria-label={table.title}>
          <thead>
            <tr>
              {table.columns.map((name, column) => (
                <th
                  key={name}
                  scope="col"
                  rowSpan={2}
                  className={column > 0 ? 'numeric' : undefined}
                >
                  {name}
                </th>
              ))}
              {spaces.map(([space, members]) => (
                <th key={space} scope="colgroup" colSpan={members.length} className="eyebrow">
                  {capitalised(space)} space
                </th>
              ))}
            </tr>
            <tr>
              {measures.map((measure) => (
                <th key={nameOf(measure)} scope="col" className="numeric">
                  <b>{measure.name}</b> {measure.aim} is good
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.map(({ cells: [name, seeds, step], spreads }, row) => {
              const variant = variants.at(row);
              const steps = variant?.record.settings.steps;
              return (
                <tr key={row} className={variant ? undefined : 'muted'}>
                  <th scope="row">
                    {variant ? <StyleTag index={variant.look} name={variant.name} /> : name}
                  </th>
                  <td className="numeric">{seeds}</td>
                  <td className="numeric">
                    {steps && formatNumber(step as number | null)}
                    {steps && step !== steps && <small>of {formatCount(steps)}</small>}
                  </td>
                  {spreads.map((spread, column) => (
                    <SpreadCell key={column} spread={spread} aligned={anySpread} />
                  ))}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      <p className="small muted">{SPREAD_NOTE}</p>
    </Card>
  );
}

/** `aligned` keeps the room of a missing deviation, so that means stand under means. */
function SpreadCell({ spread, aligned }: { spread: Spread | null; aligned: boolean }): ReactNode {
  const [mean, deviation] = formatSpread(spread).split(' ± ');
  return (
    <td className="numeric">
      {mean} {aligned && <small className="deviation">{deviation && `± ${deviation}`}</small>}
    </td>
  );
}

export function Differences({ variants }: { variants: Variant[] }): ReactNode {
  const table = differences(variants);
  if (table.columns.length === 1) return null;
  const menu = <TableMenu title={table.title} table={() => table} />;
  return (
    <Card className="differences" title={table.title} actions={menu}>
      <DataTable table={table} />
    </Card>
  );
}
