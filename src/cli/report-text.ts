/** Reports as aligned text for a terminal. */
import { aimOf, standingOf, type Difference } from '../evaluation/comparison.ts';
import { MEASURES, TEXT_MEASURE_KEYS, TEXT_MEASURES } from '../evaluation/measures.ts';
import {
  detectorsOf,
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

type Row = string[];

const TITLES: Record<ScoreGroup['vector'], string> = {
  style: 'Style space (should find style, not partners)',
  content: 'Content space (should find partners, not style)',
  'content, erased': 'Content space after erasure',
  'frozen encoder': 'Frozen encoder, whole vector',
};

export function reportLines(report: Report, caveat?: string): string[] {
  const { rewriting, findings } = report;
  return [
    ...spaceNotes(report),
    ...(caveat ? [caveat] : []),
    ...aligned(scoreGroups(report).flatMap(spaceRows)),
    ...(rewriting ? rewritingLines(rewriting) : []),
    ...findings.flatMap(({ title, explanation }) => ['', `${title}.`, `  ${explanation}`]),
  ];
}

/** Indented, but with each list of resampled figures on one line. */
export function reportJson(report: Report): string {
  return JSON.stringify(report, null, 2).replace(/(?<=^ +"draws": )\[[^\]]*\]/gm, (list) =>
    list.replace(/\s/g, ''),
  );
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
    ...(directions.length > 2
      ? [...aligned(rewriteRows('All rewrites', overall)), ...aligned(briefRows(directions))]
      : aligned([
          ...rewriteRows('All rewrites', overall),
          ...directions.flatMap((direction) => rewriteRows(nameOf(direction), direction)),
        ])),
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

/** Many styles make too many directions for a table each. */
function briefRows(directions: RewriteReport['directions']): Row[] {
  const keys = TEXT_MEASURE_KEYS.filter((key) => directions.some(({ model }) => model[key]));
  const rows = directions.map(({ model, ...direction }) => [
    `  ${nameOf(direction)}`,
    ...keys.map((key) => model[key]?.value.toFixed(TEXT_MEASURES[key].digits) ?? '-'),
    String(model.unchanged.n),
  ]);
  return [[], ['By direction', ...keys.map((key) => TEXT_MEASURES[key].name), 'n'], ...rows];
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
  const widthOf = (column: number): number =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, column) => cell[isToTheRight(column) ? 'padStart' : 'padEnd'](widthOf(column)))
      .join('  ')
      .trimEnd(),
  );
}
