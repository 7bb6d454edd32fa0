/** Writes outcomes into the marked places of docs/results.md. A table without one goes last. */
import type { Measured } from '../../src/math/intervals.ts';
import type { Claim, Column, Experiment, Outcome, Results, Study, Table } from './experiment.ts';
import { isCurrent, seedsOf } from './outcomes.ts';

const NOT_RUN = 'not run';

export function fillTables(document: string, studies: Study[], results: Results): string {
  const experiments = studies.flatMap((study) => study.experiments);
  const contents: [name: string, rows: string[][]][] = [
    ...studies.flatMap(({ tables }) =>
      tables.map((table): [string, string[][]] => [
        table.name,
        tableRows(table, experiments, results),
      ]),
    ),
    [
      'claims',
      claimRows(
        studies.flatMap(({ claims = [] }) => claims),
        results,
      ),
    ],
    ['experiments', experimentRows(experiments, results)],
  ];
  return contents.reduce((text, [name, [titles, ...rows]]) => {
    const place = new RegExp(`<!-- ${name} -->[^]*?<!-- end -->`);
    const lines = [titles, titles.map(() => '---'), ...rows].map(
      (cells) => `| ${cells.join(' | ')} |`,
    );
    const table = `<!-- ${name} -->\n\n${lines.join('\n')}\n\n<!-- end -->`;
    return place.test(text) ? text.replace(place, () => table) : `${text}\n${table}\n`;
  }, document);
}

function tableRows(
  { columns, rows }: Table,
  experiments: Experiment[],
  results: Results,
): string[][] {
  const body = rows.flatMap((row): string[][] => {
    if ('published' in row)
      return [[row.label, '', ...columns.map((_, i) => row.published[i] ?? '')]];
    const experiment = experiments.find(({ name }) => name === row.experiment);
    if (!experiment) throw new Error(`A table names the unknown experiment ${row.experiment}.`);
    // A baseline does not depend on the seed.
    const seeds = seedsOf(experiment).slice(0, row.columns ? 1 : undefined);
    return seeds.map((seed) => {
      const label = seeds.length > 1 ? `${row.label}, seed ${seed}` : row.label;
      const outcome = results(row.experiment).find((own) => own.seed === seed);
      if (!outcome) return [label, NOT_RUN, ...columns.map(() => '')];
      const stale = isCurrent(outcome, experiment) ? '' : ' (earlier settings)';
      const steps = row.columns ? '' : outcome.steps.toLocaleString('en') + stale;
      return [
        label,
        steps,
        ...columns.map((column, i) => cell(row.columns ? row.columns[i] : column, outcome)),
      ];
    });
  });
  return [['', 'steps', ...columns.map(({ title }) => title)], ...body];
}

function cell(column: Column | null | undefined, outcome: Outcome): string {
  const figure = column?.read(outcome);
  if (!column || figure === null || figure === undefined) return '';
  if (typeof figure === 'number') return figure.toFixed(column.digits);
  const reach = Math.max(figure.high - figure.value, figure.value - figure.low);
  return `${figure.value.toFixed(column.digits)} ±${reach.toFixed(column.digits)}`;
}

/** A claim is decided only where the two intervals do not overlap. */
export function verdictOf(higher: Measured, lower: Measured): string {
  if (higher.low > lower.high) return 'holds';
  return higher.high < lower.low ? '**the reverse holds**' : '**not shown**';
}

function claimRows(claims: Claim[], results: Results): string[][] {
  const body = claims.map(({ text, column, higher, lower }) => {
    const outcomes = [higher, lower].map((name) => results(name).at(0));
    const [a, b] = outcomes.map((outcome) => outcome && column.read(outcome));
    if (!a || !b || typeof a === 'number' || typeof b === 'number')
      return [text, column.title, '', '', NOT_RUN];
    const figures = [higher, lower].map((name, i) => `\`${name}\` ${cell(column, outcomes[i]!)}`);
    return [text, column.title, ...figures, verdictOf(a, b)];
  });
  return [['claim', 'measure', 'should be higher', 'should be lower', 'here'], ...body];
}

function experimentRows(experiments: Experiment[], results: Results): string[][] {
  const body = experiments.map((experiment) => {
    const { name, corpus, preset, changes = {} } = experiment;
    const outcomes = results(name);
    const report = outcomes.at(0)?.report;
    return [
      `\`${name}\``,
      corpus,
      `\`${preset}\``,
      Object.entries(changes)
        .map(([key, value]) => `\`${key}=${value}\``)
        .join(' '),
      outcomes.map(({ seed }) => seed).join(', ') || NOT_RUN,
      report ? `${report.sentences.scored.toLocaleString('en')} of ${report.split}` : '',
    ];
  });
  return [['experiment', 'corpus', 'preset', 'changes', 'seeds', 'sentences scored'], ...body];
}
