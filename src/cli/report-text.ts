/** Reports as aligned text for a terminal. */
import type { SpaceScores } from '../evaluation/frame.ts';
import type { Estimate, Measured } from '../math/estimate.ts';
import type {
  DetectionScores,
  ParaphraseReport,
  Report,
  RewriteReport,
  RewriteScores,
  TextScores,
} from '../evaluation/report.ts';

type Row = string[];

const SPACE_MEASURES = [
  ['vMeasure', 'V-measure'],
  ['linearProbe', 'linear probe'],
  ['mlpProbe', 'MLP probe'],
  ['mrr', 'partner MRR'],
  ['topTenth', 'partner in top tenth'],
] as const;

const TEXT_MEASURES: [key: keyof TextScores, label: string, digits: number][] = [
  ['bleu', 'BLEU', 2],
  ['transferStrength', 'judged as target', 3],
  ['wordOverlap', 'word overlap', 3],
  ['contentPreservation', 'content preservation', 3],
  ['perplexity', 'perplexity', 1],
  ['unchanged', 'unchanged', 3],
];

export function reportLines(report: Report, caveat?: string): string[] {
  const { step, split, sentences, rewriting, findings } = report;
  return [
    `Step ${step}, on ${sentences.scored} of the ${sentences.heldOut} sentences of the ${split} split. Brackets hold 95% intervals.`,
    ...(sentences.overLength > 0
      ? [
          `${sentences.overLength} of them are longer than any training sentence, and are scored whole.`,
        ]
      : []),
    `Probes were fitted on ${sentences.fitting} training sentences.`,
    ...(caveat ? [caveat] : []),
    ...aligned(spaceRows(report)),
    ...(rewriting ? rewritingLines(rewriting) : []),
    ...findings.flatMap(({ title, explanation }) => ['', `${title}.`, `  ${explanation}`]),
  ];
}

function spaceRows({ scores, stepZero, crossValidated, frozen }: Report): Row[] {
  const row = (label: string, now: Estimate, before?: Estimate | null): Row => [
    `  ${label}`,
    withInterval(now, 3),
    now.chance.toFixed(3),
    before?.value.toFixed(3) ?? '',
    String(now.n),
  ];
  const section = (title: string, now: SpaceScores | null, before?: SpaceScores | null): Row[] => {
    if (!now) return [];
    const rows = SPACE_MEASURES.map(([key, label]) =>
      now[key] ? row(label, now[key], before?.[key]) : [`  ${label}`, 'needs pairs'],
    );
    return [[], [title, 'score', 'chance', before ? 'step 0' : '', 'n'], ...rows];
  };
  return [
    ...section('Style space (should find style, not partners)', scores.style, stepZero?.style),
    ...section(
      'Content space (should find partners, not style)',
      scores.content,
      stepZero?.content,
    ),
    ...(crossValidated
      ? [
          row('linear probe, cross-validated', crossValidated.linearProbe),
          row('MLP probe, cross-validated', crossValidated.mlpProbe),
        ]
      : []),
    ...(scores.adversary
      ? [row("the model's own discriminator", scores.adversary, stepZero?.adversary)]
      : []),
    ...section('Content space after erasure', scores.erasedContent),
    ...section('Frozen encoder, whole vector', frozen),
  ];
}

function rewritingLines(report: RewriteReport): string[] {
  const { kind, target, beam, rebuild, overall, directions, judgeAccuracy, wordVectors } = report;
  const toward =
    target === 'style' ? "a whole style's vector" : "the mean of ten sentences' style vectors";
  return [
    '',
    kind === 'generated'
      ? `Rewrites are written toward ${toward}, with beam ${beam}.`
      : 'This method cannot write: each "rewrite" is the nearest training sentence of the wanted style.',
    ...(rebuild ? [`Rebuild BLEU: ${withInterval(rebuild.bleu, 2)}, n ${rebuild.bleu.n}.`] : []),
    ...(rebuild?.perplexity ? [`Rebuild perplexity: ${withInterval(rebuild.perplexity, 1)}.`] : []),
    ...(judgeAccuracy
      ? [
          `The judge is right on ${withInterval(judgeAccuracy, 3)} of real sentences; chance is ${judgeAccuracy.chance.toFixed(3)}.`,
        ]
      : []),
    ...(wordVectors
      ? [
          `By the vectors of ${wordVectors.name}, unrelated sentences already preserve ${withInterval(wordVectors.floor, 3)}.`,
        ]
      : []),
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

function rewriteRows(title: string, { model, copying, human }: RewriteScores): Row[] {
  const rows = TEXT_MEASURES.flatMap(([key, label, digits]): Row[] => {
    const own = model[key];
    if (!own) return key === 'bleu' ? [[`  ${label}`, 'needs pairs']] : [];
    const baselines = [copying[key], human?.[key]].map(
      (score) => score?.value.toFixed(digits) ?? '-',
    );
    return [[`  ${label}`, withInterval(own, digits), ...baselines, String(own.n)]];
  });
  return [[], [title, 'model', 'copying', 'human', 'n'], ...rows];
}

/** Many styles make too many directions for a table each. */
function briefRows(directions: RewriteReport['directions']): Row[] {
  const measures = TEXT_MEASURES.filter(([key]) => directions.some(({ model }) => model[key]));
  const rows = directions.map(({ model, ...direction }) => [
    `  ${nameOf(direction)}`,
    ...measures.map(([key, , digits]) => model[key]?.value.toFixed(digits) ?? '-'),
    String(model.unchanged.n),
  ]);
  return [[], ['By direction', ...measures.map(([, label]) => label), 'n'], ...rows];
}

function nameOf({ from, to }: { from: string; to: string }): string {
  return oneLine(`${from} to ${to}`);
}

export function paraphraseLines({ content, bagOfWords, alwaysYes }: ParaphraseReport): string[] {
  const cells = (scores: DetectionScores): Row => [
    withInterval(scores.accuracy, 4),
    withInterval(scores.f1, 4),
    String(scores.accuracy.n),
  ];
  const section = (title: string, part: 'crossValidation' | 'test'): Row[] =>
    content[part]
      ? [
          [title, 'accuracy', 'F1', 'n', 'C'],
          ['  content vector', ...cells(content[part]), String(content.c)],
          ...(bagOfWords
            ? [
                [
                  `  bag of ${bagOfWords.wordVectors}`,
                  ...cells(bagOfWords[part]!),
                  String(bagOfWords.c),
                ],
              ]
            : []),
          ['  always yes', ...cells(alwaysYes[part]!)],
        ]
      : [];
  return aligned([...section('Cross-validation', 'crossValidation'), ...section('Test', 'test')]);
}

function withInterval({ value, low, high }: Measured, digits: number): string {
  return `${value.toFixed(digits)} [${low.toFixed(digits)}, ${high.toFixed(digits)}]`;
}

/** A corpus's text must not break the layout or drive the terminal. */
function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\s]+/gu, ' ');
}

function aligned(rows: Row[]): string[] {
  const widthOf = (column: number): number =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widthOf(column)))
      .join('  ')
      .trimEnd(),
  );
}
