/** JSON and JSON Lines. */
import { InputError, messageOf } from '../../support/errors.ts';
import { holdTo } from '../limits.ts';
import { sheetsOf } from './records.ts';
import { lineAt, linesOf, type Sheet } from './sheet.ts';

const COMMENT_LINE = /^[^\S\n]*\/\/.*$/gm;

/** A stage direction such as "[Enter Hamlet]" opens with a bracket too. */
const OPENING = /^\s*(\{\s*["'}]|\[\s*([{\]"]|\[\s*["[\d{]|(-?\d+|null)\s*,\s*["\d]))/;

export function looksLikeJson(text: string, path: string): boolean {
  const start = text.slice(0, 10_000).replace(COMMENT_LINE, '');
  return OPENING.test(start) || (/\.(jsonl?|ndjson)$/i.test(path) && /^\s*["[{]/.test(start));
}

/** Past the string that opens at `start`, or to the end of its line if it never closes. */
function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"' && text[at] !== '\n') at += text[at] === '\\' ? 2 : 1;
  return at + 1;
}

/**
 * Where each top-level value ends: one for JSON, one a line for JSON Lines, and several for what
 * `jq` prints. Deep nesting is refused here, before the parser spends memory on it.
 */
function endsOfValues(text: string, path: string): number[] {
  const ends: number[] = [];
  const marks = /["[\]{}]/g;
  let depth = 0;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    if (mark[0] === '"') marks.lastIndex = endOfString(text, mark.index);
    else if ('[{'.includes(mark[0])) holdTo('nesting', ++depth, path);
    else depth--;
    if (depth <= 0) holdTo('rows', ends.push(marks.lastIndex), path);
  }
  return /[^\s,]/.test(text.slice(ends.at(-1))) ? [...ends, text.length] : ends;
}

/** Python writes NaN for a missing value, and people leave a comma after the last one. */
function mended(json: string): string {
  const slips = /"|-?Infinity|NaN|,(?=\s*([\]}]|$))|^\s*,/g;
  let [text, from] = ['', 0];
  for (let slip = slips.exec(json); slip; slip = slips.exec(json)) {
    if (slip[0] === '"') slips.lastIndex = endOfString(json, slip.index);
    else {
      text +=
        json.slice(from, slip.index) + (slip[0].endsWith(',') ? slip[0].replace(',', ' ') : 'null');
      from = slips.lastIndex;
    }
  }
  return text + json.slice(from);
}

function parseValue(path: string, text: string, start: number, end: number): unknown {
  const json = text.slice(start, end);
  try {
    return JSON.parse(json);
  } catch {
    try {
      return JSON.parse(mended(json.replaceAll('\ufeff', ' ')));
    } catch (error) {
      const opening = start + Math.max(0, json.search(/\S/));
      const offset = /position (\d+)/.exec(messageOf(error))?.[1];
      const isLine = json.trimStart().startsWith('{"');
      const line = lineAt(text, offset && !isLine ? start + Number(offset) : opening);
      const cause = messageOf(error)
        .replace(/ in JSON at position.*/s, '')
        .replace(/\s+/g, ' ');
      throw new InputError(`${path}, line ${line}: this is not valid JSON (${cause}).`);
    }
  }
}

export function parseJson(path: string, whole: string): Sheet[] {
  // No string can span lines, so this cannot touch a sentence. A null line is a blank one.
  const text = whole.replace(COMMENT_LINE, '').replace(/^null$/gm, '');
  if (text.trim() === '') return [];
  const ends = endsOfValues(text, path);
  const values = ends.map((end, index) => parseValue(path, text, ends[index - 1] ?? 0, end));
  if (values.length === 1) return sheetsOf(path, 'json', values[0]);

  // A blank line keeps its row, or the records after it would shift against another file's.
  const lines = linesOf(text, path);
  if (lines.filter((line) => line.trim() !== '').length !== values.length)
    return sheetsOf(path, 'json', values);
  let next = 0;
  return sheetsOf(
    path,
    'json',
    lines.map((line) => (line.trim() === '' ? null : values[next++])),
  );
}
