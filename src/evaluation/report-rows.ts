/** What a report's tables hold and what a reader must know to judge them, for the terminal and the page alike. */
import type { Estimate, Measured } from '../math/intervals.ts';
import type { Table } from '../support/table.ts';
import { percent } from '../support/wording.ts';
import type { Probes, Scores, Space, SpaceScores } from './frame.ts';
import {
  ADVERSARY,
  REPORT_MEASURES,
  SPACE_MEASURE_KEYS,
  SPACE_MEASURES,
  TEXT_MEASURE_KEYS,
  TEXT_MEASURES,
  type Aim,
} from './measures.ts';
import type {
  Detector,
  Finding,
  JudgeName,
  ParaphraseReport,
  Report,
  RewriteReport,
  RewriteScores,
  Verdict,
} from './report.ts';

/** Up to this many directions get a table each, and up to this many a row. More are summed by target. */
export const MOST_TABLES = 2;
export const MOST_DIRECTIONS = 12;

const BROKEN_DOWN = [
  'bleu',
  'transferStrength',
  'meaningKept',
  'wordOverlap',
  'unchanged',
] as const;

const JUDGES: Record<JudgeName, string> = {
  gru: "the ADNet paper's GRU",
  'n-grams': 'a classifier of word n-grams',
};

export interface ScoreRow {
  name: string;
  aim: Aim | null;
  /** Null on a corpus without pairs. */
  now: Estimate | null;
  stepZero?: Estimate | null;
}

/** The scores of one kind of vector. */
export interface ScoreGroup {
  vector: 'style' | 'content' | 'content, each word' | 'content, erased' | 'frozen encoder';
  rows: ScoreRow[];
}

type Scored = { scores: Scores } & Partial<
  Pick<
    Report,
    'stepZero' | 'crossValidated' | 'frozen' | 'balancedProbe' | 'descriptionLength' | 'attended'
  >
>;

/** Of a frame, or with all their parts of a report. */
export function scoreGroups(scored: Scored): ScoreGroup[] {
  const { scores, stepZero, crossValidated, frozen, attended } = scored;
  const rowsOf = (
    space: Space | null,
    now?: SpaceScores | null,
    before?: SpaceScores | null,
  ): ScoreRow[] =>
    (now ? SPACE_MEASURE_KEYS : []).map((key) => {
      const { name, aim } = SPACE_MEASURES[key];
      return { name, aim: space && aim[space], now: now![key], stepZero: before?.[key] };
    });
  const probeRows = (probes?: Probes | null, suffix = ''): ScoreRow[] =>
    (probes ? (['linearProbe', 'mlpProbe'] as const) : []).map((key) => {
      const { name, aim } = SPACE_MEASURES[key];
      return { name: name + suffix, aim: aim.content, now: probes![key] };
    });
  const reportRows = (space: Space): ScoreRow[] =>
    (['balancedProbe', 'descriptionLength'] as const).flatMap((key) => {
      const [{ name, aim }, now] = [REPORT_MEASURES[key], scored[key]?.[space]];
      return now ? { name, aim: aim[space], now } : [];
    });
  const { name, aim } = ADVERSARY;
  const groups: ScoreGroup[] = [
    {
      vector: 'style',
      rows: [...rowsOf('style', scores.style, stepZero?.style), ...reportRows('style')],
    },
    {
      vector: 'content',
      rows: [
        ...rowsOf('content', scores.content, stepZero?.content),
        ...probeRows(crossValidated, ', cross-validated'),
        ...reportRows('content'),
        ...(scores.adversary
          ? [{ name, aim, now: scores.adversary, stepZero: stepZero?.adversary }]
          : []),
      ],
    },
    { vector: 'content, each word', rows: probeRows(attended) },
    {
      vector: 'content, erased',
      rows: rowsOf('content', scores.erasedContent, stepZero?.erasedContent),
    },
    { vector: 'frozen encoder', rows: rowsOf(null, frozen) },
  ];
  return groups.filter(({ rows }) => rows.length > 0);
}

/** A row for each direction. Where those are too many, one for each target style, the best first. */
export function breakdownTable({ overall, directions, targets }: RewriteReport): Table {
  const keys = BROKEN_DOWN.filter((key) => overall.model[key]);
  const standing = ({ model }: RewriteScores): number => model[keys[0]]?.value ?? 0;
  const parts =
    targets.length > 0
      ? targets
          .toSorted((a, b) => standing(b) - standing(a))
          .map((own) => ({ ...own, name: `to ${own.to}` }))
      : directions.map((own) => ({ ...own, name: `${own.from} to ${own.to}` }));
  const { bleu } = overall.model;
  return {
    title:
      targets.length > 0 ? `By target style, of ${directions.length} directions` : 'By direction',
    columns: [
      'Direction',
      ...keys.map((key) => TEXT_MEASURES[key].name),
      ...(bleu ? ['BLEU less copying'] : []),
      'n',
    ],
    rows: parts.map(({ name, model, gain }) => [
      name,
      ...keys.map((key) => model[key]?.value.toFixed(TEXT_MEASURES[key].digits) ?? null),
      ...(bleu ? [gain.bleu && withSign(gain.bleu, TEXT_MEASURES.bleu.digits)] : []),
      model.unchanged.n,
    ]),
  };
}

/** Those that the verdict has not said in full already. */
export function findingsBeside({ reasons }: Verdict, findings: Finding[]): Finding[] {
  return findings.filter(({ explanation }) => !reasons.includes(explanation));
}

/** Every rewrite, for the page and for a spreadsheet. */
export function rewriteTable({ rewrites }: Pick<RewriteReport, 'rewrites'>): Table {
  const keys = TEXT_MEASURE_KEYS.filter((key) =>
    rewrites.some(({ scores }) => scores[key] !== null),
  );
  const texts = ['Source', 'Rewrite', 'References', 'Slips'];
  return {
    title: 'Every rewrite',
    columns: ['From', 'To', ...texts, ...keys.map((key) => TEXT_MEASURES[key].name)],
    textColumns: texts,
    rows: rewrites.map(({ from, to, source, rewrite, references, slips, scores }) => [
      from,
      to,
      source,
      rewrite,
      references.join('\n'),
      slips.join(' '),
      ...keys.map((key) => scores[key]),
    ]),
  };
}

export function withInterval({ value, low, high }: Measured, digits: number): string {
  return `${value.toFixed(digits)} [${low.toFixed(digits)}, ${high.toFixed(digits)}]`;
}

/** With its sign, as a gain has. */
export function withSign({ value, low, high }: Measured, digits: number): string {
  const signed = (figure: number): string => `${figure > 0 ? '+' : ''}${figure.toFixed(digits)}`;
  return `${signed(value)} [${signed(low)}, ${signed(high)}]`;
}

export function spaceNotes({ step, split, sentences, descriptionLength }: Report): string[] {
  const { scored, heldOut, overLength, fitting } = sentences;
  return [
    `Step ${step}, on ${scored} of the ${heldOut} sentences of the ${split} split.`,
    overLength > 0 &&
      `${overLength} of them ${overLength === 1 ? 'is' : 'are'} longer than any training sentence, and scored whole.`,
    `Probes were fitted on ${fitting} training sentences. Brackets hold 95% intervals.`,
    descriptionLength &&
      'Description length is in bits a sentence: the further below chance, the more the vector tells.',
  ].filter((note) => typeof note === 'string');
}

/** Whether copying scores clearly better over all directions than in any one. */
function cancels({ overall, directions }: RewriteReport): boolean {
  const whole = overall.copying.bleu;
  return !!whole && directions.every(({ copying }) => (copying.bleu?.value ?? 0) < whole.low);
}

export function rewriteNotes(report: RewriteReport): string[] {
  const { kind, target, beam, rebuild, following, judge, judgeAccuracy, wordVectors } = report;
  const { bleu, perplexity, transferStrength, contentPreservation } = TEXT_MEASURES;
  const toward =
    target === 'style' ? "a whole style's vector" : "the mean of ten sentences' style vectors";
  return [
    {
      generated: `Rewrites are written toward ${toward}, with beam ${beam}.`,
      retrieved:
        'This method cannot write: each "rewrite" is the nearest training sentence of the wanted style.',
      given: "These are the rewrites that were given, and not the run's own.",
    }[kind],
    cancels(report) &&
      'Over all directions, copying is too long one way and too short another, and BLEU lets that cancel. Go by each direction.',
    following &&
      `Following: a rewrite takes up ${following.own.value.toFixed(3)} of its example's style words, and ${following.other.value.toFixed(3)} of them when given another example: ${withSign(following.gain, 3)}, n ${following.gain.n}. ${percent(following.differs.value)} change with the example.`,
    rebuild && `Rebuild BLEU: ${withInterval(rebuild.bleu, bleu.digits)}, n ${rebuild.bleu.n}.`,
    rebuild?.perplexity &&
      `Rebuild perplexity: ${withInterval(rebuild.perplexity, perplexity.digits)}.`,
    judge &&
      judgeAccuracy &&
      `The judge is right on ${withInterval(judgeAccuracy, transferStrength.digits)} of real sentences; chance is ${judgeAccuracy.chance.toFixed(transferStrength.digits)}. It is ${JUDGES[judge.name]}, the better of two on validation sentences.`,
    judge?.beatsChance === false && 'Neither judge beats chance, so transfer strength is withheld.',
    wordVectors &&
      `By the vectors of ${wordVectors.name}, unrelated sentences already preserve ${withInterval(wordVectors.floor, contentPreservation.digits)}.`,
  ].filter((note) => typeof note === 'string');
}

export function detectorsOf({
  content,
  bagOfWords,
  alwaysYes,
}: ParaphraseReport): (Omit<Detector, 'c'> & { name: string; c?: number })[] {
  return [
    { name: 'content vector', ...content },
    ...(bagOfWords ? [{ name: `bag of ${bagOfWords.wordVectors}`, ...bagOfWords }] : []),
    { name: 'always yes', ...alwaysYes },
  ];
}
