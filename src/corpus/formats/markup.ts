/** Formats that wrap each sentence in markup: subtitles, treebanks and SGML. */
import { groupBy } from '../../support/arrays.ts';
import { GRAMMAR_TAG, shareOf } from '../table/profile.ts';
import { linesOf, type Sheet } from './sheet.ts';

/** A sentence with its id or time, if it has one, and the line on which it starts. */
type Unit = [id: string, text: string, line: number];

/** Two times, and then nothing but settings such as "align:start". */
const CUE = /^([\d:]+[.,]\d+)(?: ?--> ?|,(?=\d+:))[\d:]+[.,]\d+(?:\s+\w+:\S+)*$/;
const CONLL_WORD = /^\d+([-.]\d+)?\t\S+(\t[^\t]*){6,}$/;
/** Segments need not have a line each. */
const SEGMENT_EDGE = /(?=<(?:seg|s) )|(?<=<\/seg>)|(?<=<\/s>)(?=\s*<)/;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

const withoutTags = (text: string): string =>
  text
    .replace(/<[/!?]?\w[^<>]*>|\{\\[^{}]*\}/g, '')
    .replace(/&(amp|lt|gt|quot|apos);/g, (_, name: string) => ENTITIES[name])
    .trim();

/** The lines from `start` up to the next blank one. */
function blockAt(lines: string[], start: number): string[] {
  let end = start;
  while (lines[end]) end++;
  return lines.slice(start, end);
}

function cuesIn(lines: string[]): Unit[] {
  return lines.flatMap((line, index): Unit[] => {
    const time = CUE.exec(line)?.[1].replace(',', '.');
    return time ? [[time, withoutTags(blockAt(lines, index + 1).join(' ')), index + 1]] : [];
  });
}

/** A word a line with its grammar, and a blank line after each sentence. */
function treesIn(lines: string[]): Unit[] {
  return lines.flatMap((line, index): Unit[] => {
    if (!line || lines[index - 1] || line.startsWith('-DOCSTART-')) return [];
    const block = blockAt(lines, index);
    const comment = (key: string): string | undefined =>
      block.find((each) => each.startsWith(`# ${key} = `))?.slice(key.length + 5);
    const words = block
      .filter((each) => !/^# |^\d+[-.]\d+\t/.test(each))
      .map((each) => each.split(/\s/)[Number(CONLL_WORD.test(each))]);
    return [[comment('sent_id') ?? '', comment('text') ?? words.join(' '), index + 1]];
  });
}

/** The element that holds most of the text holds the sentences. Bare lines count as one element. */
function elementsIn(lines: string[]): Unit[] {
  const pieces = lines.flatMap((line, index) =>
    line.split(SEGMENT_EDGE).map((piece) => [piece, index] as const),
  );
  const elements = pieces.flatMap(([line, index]) => {
    const [, name = '', attributes = ''] = /^<(\w+)([^<>]*)>.*<\/\1>$/.exec(line) ?? [];
    const id = /\bid=["']?([^\s"']+)/.exec(attributes)?.[1] ?? '';
    const unit: Unit = [id, withoutTags(line), index + 1];
    return name || unit[1] ? { name, unit } : [];
  });
  const sizeOf = (units: Unit[]): number => units.reduce((sum, [, text]) => sum + text.length, 0);
  const kinds = [...groupBy(elements, ({ name }) => name).values()];
  return (
    kinds
      .map((kind) => kind.map(({ unit }) => unit))
      .toSorted((a, b) => sizeOf(b) - sizeOf(a))[0] ?? []
  );
}

function readerFor(text: string): ((lines: string[]) => Unit[]) | undefined {
  const start = text.slice(0, 20_000);
  const lines = start.split('\n').map((line) => line.trim());
  const filled = lines.filter((line) => line && !line.startsWith('# '));
  if (filled.slice(0, 30).some((line) => CUE.test(line) && !/[\t;]|,\D/.test(line))) return cuesIn;
  const isTagged = (line: string): boolean =>
    /^\S+(\s\S+){1,3}$/.test(line) && GRAMMAR_TAG.test(line.split(/\s/).at(-1)!);
  const hasGaps = lines.slice(1, -2).includes('');
  if (shareOf(filled, (line) => hasGaps && (CONLL_WORD.test(line) || isTagged(line))) > 0.7)
    return treesIn;
  const isEnclosed = (line = ''): boolean => /^<[?!]?\w.*>$/.test(line);
  const opensWithTag = isEnclosed(filled[0]) && !withoutTags(filled[0]) && start.includes('</');
  return opensWithTag || shareOf(filled, isEnclosed) > 0.8 ? elementsIn : undefined;
}

export const isMarkup = (text: string): boolean => readerFor(text) !== undefined;

export function parseMarkup(path: string, whole: string): Sheet {
  const units = readerFor(whole)!(linesOf(whole, path).map((line) => line.trim()));
  const [rows, lines] = [units.map(([id, text]) => [id, text]), units.map(([, , line]) => line)];
  return { path, format: 'markup', names: ['id', 'text'], rows, lines };
}
