/** A full evaluation and a paraphrase test as tables. */
import type { Measured } from '../../../math/estimate.ts';
import type {
  DetectionScores,
  ParaphraseReport,
  Report,
  RewriteReport,
  RewriteScores,
  TextScores,
} from '../../../evaluation/report.ts';
import { formatCount, formatNumber, type Table } from '../../kit/index.ts';
import { FINDS_STYLE, scoreRow, scoreTable, spaceRows } from './measures.ts';

/** A table, and what a reader must know to judge it. */
export interface Section {
  table: Table;
  notes: string[];
}

function withInterval(measured: Measured | null | undefined, decimals: number): string | null {
  if (!measured) return null;
  const [value, low, high] = [measured.value, measured.low, measured.high].map((figure) =>
    formatNumber(figure, decimals),
  );
  return `${value} (${low}–${high})`;
}

export function reportSections(report: Report): Section[] {
  const { rewriting } = report;
  return [spaceSection(report), ...(rewriting ? rewriteSections(rewriting) : [])];
}

function spaceSection({
  step,
  split,
  scores,
  stepZero,
  frozen,
  crossValidated,
  sentences,
}: Report): Section {
  const table = scoreTable(
    `The two spaces at step ${formatCount(step)}, ${split} split`,
    scores,
    stepZero,
  );
  const crossRows = FINDS_STYLE.measures.flatMap(({ key, label }) =>
    crossValidated && (key === 'linearProbe' || key === 'mlpProbe')
      ? [scoreRow('content', `${label}, fitted on held-out text`, 'low', crossValidated[key])]
      : [],
  );
  const notes = [
    `${formatCount(sentences.scored)} of ${formatCount(sentences.heldOut)} held-out sentences were scored, by probes fitted on ${formatCount(sentences.fitting)} training sentences.`,
  ];
  if (sentences.overLength > 0) {
    notes.push(
      `${formatCount(sentences.overLength)} are longer than any that the model trained on.`,
    );
  }
  const rows = [...table.rows, ...crossRows, ...spaceRows('frozen encoder', null, frozen)];
  return { table: { ...table, rows }, notes };
}

const TEXT_MEASURES: { key: keyof TextScores; label: string; decimals: number }[] = [
  { key: 'bleu', label: 'BLEU ↑', decimals: 1 },
  { key: 'transferStrength', label: 'Judged as the target style ↑', decimals: 2 },
  { key: 'contentPreservation', label: 'Content preservation ↑', decimals: 3 },
  { key: 'wordOverlap', label: 'Word overlap with the source ↑', decimals: 2 },
  { key: 'perplexity', label: 'Perplexity ↓', decimals: 1 },
  { key: 'unchanged', label: 'Left unchanged ↓', decimals: 2 },
];

function rewriteTable(title: string, { model, copying, human }: RewriteScores): Table {
  return {
    title,
    columns: ['Measure (95% interval)', 'This model', 'Copying the source', 'Human reference', 'n'],
    rows: TEXT_MEASURES.flatMap(({ key, label, decimals }) => {
      const figures = [model, copying, human].map((scores) =>
        withInterval(scores?.[key], decimals),
      );
      return model[key] ? [[label, ...figures, model[key].n]] : [];
    }),
  };
}

function rewriteNotes({
  kind,
  target,
  beam,
  rebuild,
  overall,
  judgeAccuracy,
  wordVectors,
}: RewriteReport): string[] {
  const style = target === 'style' ? "the whole style's vector" : 'the mean of ten sentences';
  return [
    kind === 'retrieved'
      ? 'This method cannot write: each rewrite is a retrieved training sentence.'
      : `Written from ${style}, ${beam === 1 ? 'greedily' : `with a beam of ${beam}`}.`,
    !overall.model.bleu && 'BLEU needs pairs.',
    rebuild &&
      `Rebuilding a sentence in its own style reaches BLEU ${withInterval(rebuild.bleu, 1)}.`,
    rebuild?.perplexity && `Rebuilds have perplexity ${withInterval(rebuild.perplexity, 1)}.`,
    judgeAccuracy &&
      `The judge is right on ${withInterval(judgeAccuracy, 2)} of real sentences; chance is ${formatNumber(judgeAccuracy.chance, 2)}.`,
    wordVectors &&
      `By ${wordVectors.name}, unrelated sentences already preserve ${withInterval(wordVectors.floor, 3)} of the content.`,
  ].filter((note) => typeof note === 'string');
}

function rewriteSections(rewriting: RewriteReport): Section[] {
  const { overall, directions, examples } = rewriting;
  const exampleTable: Table = {
    title: 'Examples',
    columns: ['To', 'Source', 'Rewrite', 'Reference'],
    textColumns: ['Source', 'Rewrite', 'Reference'],
    rows: examples.map(({ to, source, rewrite, reference }) => [to, source, rewrite, reference]),
  };
  const byDirection = directions.map((direction) => ({
    ...direction,
    table: rewriteTable('', direction),
  }));
  const directionTable: Table = {
    title: 'Rewrites by direction',
    columns: ['From', 'To', ...rewriteTable('', overall).columns],
    rows: byDirection.flatMap(({ from, to, table }) => table.rows.map((row) => [from, to, ...row])),
  };
  return [
    { table: rewriteTable('Rewrites', overall), notes: rewriteNotes(rewriting) },
    ...(directions.length > 1 ? [{ table: directionTable, notes: [] }] : []),
    { table: exampleTable, notes: [] },
  ];
}

export function paraphraseSection({ content, bagOfWords, alwaysYes }: ParaphraseReport): Section {
  const detectors = [
    { name: 'Content vectors', ...content },
    ...(bagOfWords
      ? [{ name: `Bag of word vectors (${bagOfWords.wordVectors})`, ...bagOfWords }]
      : []),
    { name: 'Always yes', c: null, ...alwaysYes },
  ];
  const figures = (scores: DetectionScores): (string | number | null)[] => [
    withInterval(scores.accuracy, 3),
    withInterval(scores.f1, 3),
    scores.accuracy.n,
  ];
  return {
    table: {
      title: 'Paraphrase detection',
      columns: ['Detector', 'Scored on', 'Accuracy ↑', 'F1 ↑', 'n', 'C'],
      rows: detectors.flatMap(({ name, c, crossValidation, test }) => [
        [name, 'cross-validation', ...figures(crossValidation), c],
        ...(test ? [[name, 'test pairs', ...figures(test), c]] : []),
      ]),
    },
    notes: [
      'Always saying yes is the floor to beat: it scores well where most pairs are paraphrases.',
    ],
  };
}
