/** A full evaluation and a paraphrase test as tables. */
import { TEXT_MEASURE_KEYS, TEXT_MEASURES } from '../../../evaluation/measures.ts';
import {
  breakdownTable,
  detectorsOf,
  MOST_TABLES,
  rewriteNotes,
  spaceNotes,
  withInterval,
  withSign,
} from '../../../evaluation/report-rows.ts';
import type {
  DetectionScores,
  ParaphraseReport,
  Report,
  RewriteReport,
  RewriteScores,
} from '../../../evaluation/report.ts';
import { capitalised, formatCount, type Table } from '../../kit/index.ts';
import { scoreTable } from './score-table.ts';

/** A table, and what a reader must know to judge it. */
export interface Section {
  table: Table;
  notes: string[];
}

export function reportSections(report: Report): Section[] {
  const { step, split, rewriting } = report;
  const table = scoreTable(`The two spaces at step ${formatCount(step)}, ${split} split`, report);
  const spaces = rewriting?.kind === 'given' ? [] : [{ table, notes: spaceNotes(report) }];
  return [...spaces, ...(rewriting ? rewriteSections(rewriting) : [])];
}

function rewriteTable(title: string, { model, copying, human, gain }: RewriteScores): Table {
  return {
    title,
    columns: [
      'Measure (95% interval)',
      'This model',
      'Copying the source',
      'Human reference',
      'Model less copying',
      'n',
    ],
    rows: TEXT_MEASURE_KEYS.flatMap((key) => {
      const { name, aim, digits } = TEXT_MEASURES[key];
      const figures = [model, copying, human].map((scores) =>
        scores?.[key] ? withInterval(scores[key], digits) : null,
      );
      const label = `${capitalised(name)} ${aim === 'high' ? '↑' : '↓'}`;
      return model[key]
        ? [[label, ...figures, gain[key] && withSign(gain[key], digits), model[key].n]]
        : [];
    }),
  };
}

function rewriteSections(rewriting: RewriteReport): Section[] {
  const { overall, directions } = rewriting;
  const byDirection =
    directions.length > MOST_TABLES
      ? [breakdownTable(rewriting)]
      : directions.map((way) => rewriteTable(`From ${way.from} to ${way.to}`, way));
  return [
    {
      table: rewriteTable('Rewrites', overall),
      notes: [...rewriteNotes(rewriting), ...(overall.model.bleu ? [] : ['BLEU needs pairs.'])],
    },
    ...(directions.length > 1 ? byDirection : []).map((table) => ({ table, notes: [] })),
  ];
}

export function paraphraseSection(report: ParaphraseReport): Section {
  const figures = (scores: DetectionScores): (string | number | null)[] => [
    withInterval(scores.accuracy, 3),
    withInterval(scores.f1, 3),
    scores.accuracy.n,
  ];
  return {
    table: {
      title: 'Paraphrase detection',
      columns: ['Detector', 'Scored on', 'Accuracy ↑', 'F1 ↑', 'n', 'C'],
      rows: detectorsOf(report).flatMap(({ name, c = null, crossValidation, test }) => [
        [capitalised(name), 'cross-validation', ...figures(crossValidation), c],
        ...(test ? [[capitalised(name), 'test pairs', ...figures(test), c]] : []),
      ]),
    },
    notes: [
      'Always saying yes is the floor to beat: it scores well where most pairs are paraphrases.',
    ],
  };
}
