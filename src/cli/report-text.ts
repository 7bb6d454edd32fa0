/** Reports as aligned text for a terminal. */
import { aimOf, standingOf, type Difference } from '../evaluation/comparison.ts';
import { MEASURES, TEXT_MEASURE_KEYS, TEXT_MEASURES } from '../evaluation/measures.ts';
import {
  breakdownTable,
  detectorsOf,
  findingsBeside,
  MOST_DIRECTIONS,
  MOST_TABLES,
  rewriteNotes,
  scoreGroups,
  spaceNotes,
  withInterval,
  withSign,
  type ScoreGroup,
} from '../evaluation/report-rows.ts';
import type {
  ParaphraseReport,
  Report,
  RewriteReport,
  RewriteScores,
} from '../evaluation/report.ts';
import { groupBy } from '../support/arrays.ts';
import { verdictLines, type Flags } from './verdict-text.ts';

type Row = string[];

const ROWS_AT_EACH_END = 10;

const TITLES: Record<ScoreGroup['vector'], string> = {
  style: 'Style space (should find style, not partners)',
  content: 'Content space (should find partners, not style)',
  'content, each word': "Each word's content, as the generator sees it",
  'content, erased': 'Content space after erasure',
  'frozen encoder': 'Frozen encoder, whole vector',
};

/** `path` and `asked` are for the command that the verdict suggests. */
export function reportLines(
  report: Report,
  path = 'RUN',
  caveat?: string,
  asked: Flags = {},
): string[] {
  const { verdict, rewriting, findings } = report;
  const spaces = [
    '',
    ...spaceNotes(report),
    ...(caveat ? [caveat] : []),
    ...aligned(scoreGroups(report).flatMap(spaceRows)),
  ];
  const lines = [
    ...verdictLines(verdict, path, asked),
    ...findingsBeside(verdict, findings).flatMap(({ title, explanation }) => [
      '',
      `${title}.`,
      `  ${explanation}`,
    ]),
    ...(rewriting?.kind === 'given' ? [] : spaces),
    ...(rewriting ? rewritingLines(rewriting) : []),
  ];
  return lines.map((line) => line.replace(/\p{Cc}/gu, ' '));
}

/** Indented, but with a line for each item of the long lists. */
export function reportJson(report: Report): string {
  const write = (value: unknown, indent: string, key = ''): string => {
    if (typeof value !== 'object' || value === null || key === 'draws')
      return JSON.stringify(value);
    const inner = `${indent}  `;
    const [open, close] = Array.isArray(value) ? '[]' : '{}';
    const items = Array.isArray(value)
      ? value.map((item) =>
          value.length > MOST_DIRECTIONS ? JSON.stringify(item) : write(item, inner),
        )
      : Object.entries(value).map(
          ([name, item]) => `${JSON.stringify(name)}: ${write(item, inner, name)}`,
        );
    return items.length === 0
      ? open + close
      : `${open}\n${inner}${items.join(`,\n${inner}`)}\n${indent}${close}`;
  };
  return write(report, '');
}

function spaceRows({ vector, rows }: ScoreGroup): Row[] {
  return [
    [],
    [TITLES[vector], 'score', 'chance', rows[0].stepZero ? 'step 0' : '', 'n'],
    ...rows.map(({ name, now, stepZero }) =>
      now
        ? [
            `  ${name}`,
            withInterval(now, 3),
            now.chance.toFixed(3),
            stepZero?.value.toFixed(3) ?? '',
            String(now.n),
          ]
        : [`  ${name}`, 'needs pairs'],
    ),
  ];
}

function rewritingLines(report: RewriteReport): string[] {
  const { overall, directions } = report;
  return [
    '',
    ...rewriteNotes(report),
    ...aligned([
      ...rewriteRows(directions.length === 1 ? nameOf(directions[0]) : 'All rewrites', overall),
      ...(directions.length === MOST_TABLES ? directions : []).flatMap((direction) =>
        rewriteRows(nameOf(direction), direction),
      ),
    ]),
    ...(directions.length > MOST_TABLES ? aligned(briefRows(report)) : []),
    '',
    ...report.examples
      .filter(
        (example, i, all) => example.to !== all[i - 2]?.to || example.from !== all[i - 2].from,
      )
      .slice(0, 6)
      .flatMap(({ from, to, source, rewrite }) => [
        `${oneLine(from)}: ${oneLine(source)}`,
        `  as ${oneLine(to)}: ${oneLine(rewrite)}`,
      ]),
  ];
}

function rewriteRows(title: string, { model, copying, human, gain }: RewriteScores): Row[] {
  const rows = TEXT_MEASURE_KEYS.flatMap((key): Row[] => {
    const { name, digits } = TEXT_MEASURES[key];
    const own = model[key];
    if (!own) return key === 'bleu' ? [[`  ${name}`, 'needs pairs']] : [];
    const baselines = [copying[key], human?.[key]].map(
      (score) => score?.value.toFixed(digits) ?? '-',
    );
    const gained = gain[key] ? withSign(gain[key], digits) : '-';
    return [[`  ${name}`, withInterval(own, digits), ...baselines, gained, String(own.n)]];
  });
  return [[], [title, 'model', 'copying', 'human', 'model less copying', 'n'], ...rows];
}

/** Many styles make too many directions for a table each, or even for a row each. */
function briefRows(report: RewriteReport): Row[] {
  const { columns, rows, title } = breakdownTable(report);
  const cells = rows.map(([name, ...figures]) => [
    `  ${name}`,
    ...figures.map((figure) => String(figure ?? '-')),
  ]);
  const hidden = cells.length - 2 * ROWS_AT_EACH_END;
  if (hidden > 1) cells.splice(ROWS_AT_EACH_END, hidden, [`  and ${hidden} more`]);
  return [[], [title, ...columns.slice(1)], ...cells];
}

function nameOf({ from, to }: { from: string; to: string }): string {
  return oneLine(`${from} to ${to}`);
}

export function comparisonLines(differences: Difference[]): string[] {
  const titleOf = ({ of, direction }: Difference): string =>
    direction ? nameOf(direction) : of === 'rewrites' ? 'All rewrites' : TITLES[of];
  const rows = [...groupBy(differences, titleOf)].flatMap(([title, own]): Row[] => [
    [],
    [title, 'first', 'second', 'difference', 'the first is'],
    ...own.map((difference) => {
      const { measure, first, second, gain } = difference;
      const { name, digits } = MEASURES[measure];
      const standing = standingOf(gain, aimOf(difference));
      return [
        `  ${name}`,
        first.toFixed(digits),
        second.toFixed(digits),
        withSign(gain, digits),
        standing === 'not shown' ? '-' : standing,
      ];
    }),
  ]);
  return [
    'Brackets hold 95% intervals from a paired bootstrap. They cover the choice of sentences, not of seed.',
    ...aligned(rows),
  ];
}

export function paraphraseLines(report: ParaphraseReport): string[] {
  const section = (title: string, part: 'crossValidation' | 'test'): Row[] => [
    [title, 'accuracy', 'F1', 'n', 'C'],
    ...detectorsOf(report).map(({ name, c, [part]: scores }) => {
      const { accuracy, f1 } = scores!;
      return [
        `  ${name}`,
        withInterval(accuracy, 4),
        withInterval(f1, 4),
        `${accuracy.n}`,
        `${c ?? ''}`,
      ];
    }),
  ];
  const test = report.content.test ? section('Test', 'test') : [];
  return aligned([...section('Cross-validation', 'crossValidation'), ...test]);
}

/** A corpus's text must not break the layout or drive the terminal. */
function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\s]+/gu, ' ');
}

export function aligned(rows: Row[], isToTheRight = (_column: number) => false): string[] {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach(({ length }, column) => (widths[column] = Math.max(widths[column] ?? 0, length)));
  return rows.map((row) =>
    row
      .map((cell, column) => cell[isToTheRight(column) ? 'padStart' : 'padEnd'](widths[column]))
      .join('  ')
      .trimEnd(),
  );
}
