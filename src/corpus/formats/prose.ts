/** Running text, cut into sentences. */
import { mean } from '../../support/arrays.ts';
import type { Log } from '../log.ts';
import { shareOf, spread } from '../table/profile.ts';
import { countOf, linesOf, type Sheet } from './sheet.ts';

const GUTENBERG_START = /^\W{0,9}(START OF TH(E|IS) PROJECT GUTENBERG|END\W{1,3}THE SMALL PRINT)/i;
const GUTENBERG_END = /^\W{0,9}END OF (TH(E|IS) )?PROJECT GUTENBERG/i;
const CREDITS = /^(produced by|e-?text prepared|transcribe[dr])|project gutenberg|^\[illustration/i;
const HEADING =
  /^(chapter|book|part|volume|act|scene|stave) (the )?(\d+|[ivxlc]+|one|two|three)\b/i;

const ABBREVIATION =
  /(?:^|[^\p{L}'’])(?:Mrs?|Ms|Dr|St|Mme|Mlle|Messrs|Prof|Rev|Hon|Capt|Col|Gen|Lt|Sgt|Jr|Sr|Mt|vs|cf|viz|e\.g|i\.e|(?!I)\p{Lu})\.$/u;
const BEFORE_NUMBER = /\b(nos?|pp?|vol|fig|ch|jan|feb|aug|sept?|oct|nov|dec)\.$/i;
/** Group 1 is what follows an end that needs a space after it; Chinese and Japanese need none. */
const SENTENCE_END =
  /[.!?…؟।۔]["'”’»)\]_]{0,4} (?=["'“‘«([_¿¡]{0,4}(.))|[。！？]["”’」』）]{0,4}(?![。！？])/gu;
const ENDS_SENTENCE = /[.!?…؟।۔。！？]["'”’»)\]_」』）]{0,4}$/u;
const UNSPACED_BREAK =
  /(?<=[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef])\n(?=[\u3000-\u9fff\uff00-\uffef])/g;

/** `Intl.Segmenter` would do, but that it cuts after "Mr." and differs from browser to browser. */
export function sentencesOf(paragraph: string): string[] {
  const hasCapitals = /\p{Lu}/u.test(paragraph);
  const sentences: string[] = [];
  let from = 0;
  for (const { 0: mark, 1: next, index } of paragraph.matchAll(SENTENCE_END)) {
    const goesOn = hasCapitals && /[\p{Ll}.,;-]/u.test(next ?? '');
    const before = paragraph.slice(Math.max(0, index - 8), index + 1);
    if (
      goesOn ||
      ABBREVIATION.test(before) ||
      (/\d/.test(next ?? '') && BEFORE_NUMBER.test(before))
    )
      continue;
    sentences.push(paragraph.slice(from, index + mark.length).trim());
    from = index + mark.length;
  }
  return [...sentences, paragraph.slice(from).trim()].filter(Boolean);
}

/** Wrapped lines fill the same width, and break in the middle of sentences. */
function isWrapped(lines: string[]): boolean {
  const inner = spread(lines.filter((line, index) => line.trim() && lines[index + 1]?.trim()));
  if (inner.length < 2) return false;
  const width = inner.map((line) => line.length).toSorted((a, b) => a - b)[
    Math.floor(0.9 * inner.length)
  ];
  // Paragraphs open with a capital, and the lines within them mostly do not.
  const openings = lines.filter((line, index) => line.trim() && !lines[index - 1]?.trim());
  const runsOn =
    width > 50 &&
    openings.every((line) => /^\P{L}{0,9}\p{Lu}/u.test(line)) &&
    shareOf(inner, (line) => /^\p{Ll}/u.test(line)) >= 0.5 &&
    inner.length < 20 * openings.length;
  return (
    width <= 130 &&
    shareOf(inner, (line) => line.length > 0.7 * width) > 0.7 &&
    shareOf(inner, (line) => ENDS_SENTENCE.test(line.trimEnd())) < 0.4 &&
    (runsOn || shareOf(inner, (line) => sentencesOf(line).length > 1) > 0.15) &&
    shareOf(spread(lines), (line) => ENDS_SENTENCE.test(line.trimEnd())) > 0
  );
}

export const isBook = (text: string): boolean =>
  text
    .slice(0, 50_000)
    .split('\n')
    .some((line) => GUTENBERG_START.test(line));

export const isWrappedProse = (text: string): boolean =>
  isWrapped(text.slice(0, 200_000).split('\n'));

/** A paragraph a line. */
export function hasParagraphLines(lines: string[]): boolean {
  const filled = spread(lines.filter((line) => line.trim() !== ''));
  const counts = filled.map((line) => sentencesOf(line.slice(0, 5000)).length);
  const isSpaced = shareOf(lines, (line) => line.trim() === '') >= 0.3;
  const least = isSpaced || filled.length === 1 ? 1.5 : 2.5;
  return mean(counts) >= least;
}

function isNotProse(paragraph: string): boolean {
  if (CREDITS.test(paragraph) || !/[\p{L}\p{So}]/u.test(paragraph)) return true;
  const isCapitals = /^[\p{Lu}\d\s.,:'’-]+$/u.test(paragraph);
  return paragraph.length < 100 && (isCapitals || HEADING.test(paragraph));
}

export function parseProse(path: string, text: string, log: Log): Sheet {
  const all = linesOf(text, path);
  const start = all.findIndex((line) => GUTENBERG_START.test(line)) + 1;
  const closing = all.findIndex((line, index) => index >= start && GUTENBERG_END.test(line));
  const body = all.slice(start, closing < 0 ? all.length : closing);
  log.leaveOut('lines of Project Gutenberg boilerplate', path, all.length - body.length);

  // Where no blank line parts the paragraphs, and lines are not wrapped, each line is one.
  const isJoined = isWrapped(body) || body.some((line) => line.trim() === '');
  const trimmed = body.map((line) => line.trim()).join('\n');
  const [rows, lines]: [string[][], number[]] = [[], []];
  let line = start + 1;
  for (const piece of trimmed.split(isJoined ? /(\n{2,})/ : /(\n+)/)) {
    const paragraph = piece.replace(UNSPACED_BREAK, '').replace(/\s+/g, ' ').trim();
    if (paragraph && isNotProse(paragraph)) {
      log.leaveOut('headings, credits and ornaments in prose', `${path}, line ${line}`);
    } else {
      for (const sentence of sentencesOf(paragraph)) {
        rows.push([sentence]);
        lines.push(line);
      }
    }
    line += countOf(piece, '\n');
  }
  return { path, format: 'prose', rows, lines };
}
