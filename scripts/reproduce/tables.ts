/** Writes outcomes into the marked places of docs/results.md. A table without one goes last. */
import { standingOf } from '../../src/evaluation/comparison.ts';
import { titleOf } from '../../src/evaluation/verdict.ts';
import { measureGain, type Measured } from '../../src/math/intervals.ts';
import { groupBy } from '../../src/support/arrays.ts';
import { listed } from '../../src/support/wording.ts';
import { exampleRows } from './examples.ts';
import { unpairedGain } from './unpaired-gain.ts';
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
    ...studies
      .flatMap(({ examples = [] }) => examples)
      .flatMap((tables) => exampleRows(tables, (name) => results(name).at(0))),
    [
      'claims',
      claimRows(
        studies.flatMap(({ claims = [] }) => claims),
        results,
      ),
    ],
    ['verdicts', verdictRows(studies, results)],
    ['experiments', experimentRows(experiments, results)],
  ];
  return contents.reduce((text, [name, rows]) => {
    const place = new RegExp(`<!-- ${name} -->[^]*?<!-- end -->`);
    const table = `<!-- ${name} -->\n\n${markdownOf(rows)}\n\n<!-- end -->`;
    return place.test(text) ? text.replace(place, () => table) : `${text}\n${table}\n`;
  }, document);
}

function markdownOf([titles, ...rows]: string[][]): string {
  if (!titles) return 'None of these has been run.';
  const lines = [titles, titles.map(() => '---'), ...rows];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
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
  if (body.every(([, steps]) => steps === NOT_RUN)) return [];
  const all = [['', 'steps', ...columns.map(({ title }) => title)], ...body];
  // A measure that no row has yet is left out.
  return all.map((cells) => cells.filter((_, i) => i < 2 || body.some((row) => row[i] !== '')));
}

function cell(column: Column | null | undefined, outcome: Outcome): string {
  const figure = column?.read(outcome);
  if (!column || figure === null || figure === undefined) return '';
  if (typeof figure === 'number') return figure.toFixed(column.digits);
  const before = column.atStepZero?.(outcome);
  return `${before ? `${before.value.toFixed(column.digits)} → ` : ''}${withReach(figure, column.digits)}`;
}

export function withReach({ value, low, high }: Measured, digits: number): string {
  return `${value.toFixed(digits)} ±${Math.max(high - value, value - low).toFixed(digits)}`;
}

function verdictRows(studies: Study[], results: Results): string[][] {
  const body = studies
    .flatMap(({ verdicts = [] }) => verdicts)
    .map(({ label, experiment }) => {
      const outcomes = results(experiment);
      const alike = groupBy(outcomes, (own) => titleOf(own.report!, own.report!.findings));
      const said = [...alike].map(([title, some]) =>
        alike.size > 1 ? `Seed ${listed(some.map(({ seed }) => `${seed}`))}: ${title}` : title,
      );
      return [label, outcomes.length > 0 ? `${outcomes.length}` : '', said.join(' ') || NOT_RUN];
    });
  return [['', 'seeds', 'verdict'], ...body];
}

const STANDINGS = { better: 'holds', worse: '**the reverse holds**', 'not shown': '**not shown**' };

/** By a paired bootstrap, where both kept their resamples of the same sentences. */
export function gainOf(
  column: Column,
  higher: Outcome,
  lower: Outcome,
): (Measured & { paired: boolean }) | null {
  const [a, b] = [column.read(higher), column.read(lower)];
  if (!a || !b || typeof a === 'number' || typeof b === 'number') return null;
  const [first, second] = [column.resampled?.(higher), column.resampled?.(lower)];
  return first?.draws && second?.draws && first.sentences === second.sentences
    ? { ...measureGain(first.draws, second.draws), paired: true }
    : { ...unpairedGain(a, b), paired: false };
}

/** Each seed that both experiments have is a trial of its own, and all must agree. */
function claimRows(claims: Claim[], results: Results): string[][] {
  const body = claims.map(({ text, column, higher, lower }) => {
    const gains = results(higher).flatMap((outcome) => {
      const own = column.read(outcome);
      if (!lower) return own && typeof own === 'object' ? { ...own, paired: true } : [];
      const rival = results(lower).find(({ seed }) => seed === outcome.seed);
      return (rival && gainOf(column, outcome, rival)) ?? [];
    });
    const standings = [...new Set(gains.map((gain) => STANDINGS[standingOf(gain)]))];
    return [
      text,
      standings.length > 1 ? '**differs by seed**' : (standings[0] ?? NOT_RUN),
      `${column.title}: \`${higher}\`${lower ? ` less \`${lower}\`` : ''}`,
      gains.map((gain) => withReach(gain, column.digits) + (gain.paired ? '' : ' ‡')).join(', '),
    ];
  });
  return [['claim', 'here', 'decided by', 'difference'], ...body];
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
      report ? outcomes.map(({ timesScored = 1 }) => timesScored).join(', ') : '',
    ];
  });
  return [
    ['experiment', 'corpus', 'preset', 'changes', 'seeds', 'sentences scored', 'times'],
    ...body,
  ];
}
