/** What a report's tables hold and what a reader must know to judge them, for the terminal and the page alike. */
import type { Estimate, Measured } from '../math/intervals.ts';
import type { Scores, Space, SpaceScores } from './frame.ts';
import {
  ADVERSARY,
  SPACE_MEASURE_KEYS,
  SPACE_MEASURES,
  TEXT_MEASURES,
  type Aim,
} from './measures.ts';
import type { Detector, JudgeName, ParaphraseReport, Report, RewriteReport } from './report.ts';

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
  vector: 'style' | 'content' | 'content, erased' | 'frozen encoder';
  rows: ScoreRow[];
}

/** Of a frame, or with all their parts of a report. */
export function scoreGroups({
  scores,
  stepZero,
  crossValidated,
  frozen,
}: { scores: Scores } & Partial<
  Pick<Report, 'stepZero' | 'crossValidated' | 'frozen'>
>): ScoreGroup[] {
  const rowsOf = (
    space: Space | null,
    now?: SpaceScores | null,
    before?: SpaceScores | null,
  ): ScoreRow[] =>
    (now ? SPACE_MEASURE_KEYS : []).map((key) => {
      const { name, aim } = SPACE_MEASURES[key];
      return { name, aim: space && aim[space], now: now![key], stepZero: before?.[key] };
    });
  const content = rowsOf('content', scores.content, stepZero?.content);
  for (const key of crossValidated ? (['linearProbe', 'mlpProbe'] as const) : []) {
    const { name, aim } = SPACE_MEASURES[key];
    content.push({ name: `${name}, cross-validated`, aim: aim.content, now: crossValidated![key] });
  }
  if (scores.adversary) {
    const { name, aim } = ADVERSARY;
    content.push({ name, aim, now: scores.adversary, stepZero: stepZero?.adversary });
  }
  const groups: ScoreGroup[] = [
    { vector: 'style', rows: rowsOf('style', scores.style, stepZero?.style) },
    { vector: 'content', rows: content },
    {
      vector: 'content, erased',
      rows: rowsOf('content', scores.erasedContent, stepZero?.erasedContent),
    },
    { vector: 'frozen encoder', rows: rowsOf(null, frozen) },
  ];
  return groups.filter(({ rows }) => rows.length > 0);
}

export function withInterval({ value, low, high }: Measured, digits: number): string {
  return `${value.toFixed(digits)} [${low.toFixed(digits)}, ${high.toFixed(digits)}]`;
}

/** With its sign, as a gain has. */
export function withSign({ value, low, high }: Measured, digits: number): string {
  const signed = (figure: number): string => `${figure > 0 ? '+' : ''}${figure.toFixed(digits)}`;
  return `${signed(value)} [${signed(low)}, ${signed(high)}]`;
}

export function spaceNotes({ step, split, sentences }: Report): string[] {
  const { scored, heldOut, overLength, fitting } = sentences;
  return [
    `Step ${step}, on ${scored} of the ${heldOut} sentences of the ${split} split. Brackets hold 95% intervals.`,
    overLength > 0 &&
      `${overLength} of them are longer than any training sentence, and are scored whole.`,
    `Probes were fitted on ${fitting} training sentences.`,
  ].filter((note) => typeof note === 'string');
}

export function rewriteNotes(report: RewriteReport): string[] {
  const { kind, target, beam, rebuild, judge, judgeAccuracy, wordVectors } = report;
  const { bleu, perplexity, transferStrength, contentPreservation } = TEXT_MEASURES;
  const toward =
    target === 'style' ? "a whole style's vector" : "the mean of ten sentences' style vectors";
  return [
    kind === 'generated'
      ? `Rewrites are written toward ${toward}, with beam ${beam}.`
      : 'This method cannot write: each "rewrite" is the nearest training sentence of the wanted style.',
    rebuild && `Rebuild BLEU: ${withInterval(rebuild.bleu, bleu.digits)}, n ${rebuild.bleu.n}.`,
    rebuild?.perplexity &&
      `Rebuild perplexity: ${withInterval(rebuild.perplexity, perplexity.digits)}.`,
    judge &&
      judgeAccuracy &&
      `The judge is ${JUDGES[judge.name]}, the better of two on validation sentences. It is right on ${withInterval(judgeAccuracy, transferStrength.digits)} of real sentences; chance is ${judgeAccuracy.chance.toFixed(transferStrength.digits)}.`,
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
