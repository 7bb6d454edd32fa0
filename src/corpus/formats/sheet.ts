/** What every format is parsed into: rows of text, with no view yet on what they mean. */
import type { Format } from '../corrections.ts';
import { holdTo } from '../limits.ts';

export interface Sheet {
  /** A file of several sheets or lists is treated as a folder of them: "book.xlsx/train". */
  path: string;
  format: Format;
  rows: string[][];
  /** The line on which each row starts, where that is not simply its number. */
  lines?: number[];
  /** The column names, where the format keeps them apart from the rows. */
  names?: string[];
  separator?: string;
  quoting?: boolean;
}

export function countOf(text: string, mark: string, end = text.length): number {
  let count = 0;
  for (let at = text.indexOf(mark); at >= 0 && at < end; at = text.indexOf(mark, at + 1)) count++;
  return count;
}

export const lineAt = (text: string, offset: number): number => countOf(text, '\n', offset) + 1;

export function linesOf(text: string, path: string): string[] {
  holdTo('rows', countOf(text, '\n'), path);
  const lines = text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

export function cellText(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (value instanceof Date) return value.toJSON() ?? '';
  return typeof value === 'object' ? '' : String(value).replaceAll('\0', '');
}
