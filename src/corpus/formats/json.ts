/** JSON and JSON Lines. */
import { InputError, messageOf } from '../../support/errors.ts';
import { sheetsOf } from './records.ts';
import { lineAt, linesOf, type Sheet } from './sheet.ts';

const COMMENT_LINE = /^[^\S\n]*\/\/.*$/gm;

/** A stage direction such as "[Enter Hamlet]" opens with a bracket too. */
const OPENING = /^\s*(\{\s*["'}]|\[\s*([{\]"]|\[\s*["[\d{]|(-?\d+|null)\s*,\s*["\d]))/;

export function looksLikeJson(text: string, path: string): boolean {
  const start = text.slice(0, 10_000).replace(COMMENT_LINE, '');
  return OPENING.test(start) || (/\.(jsonl?|ndjson)$/i.test(path) && /^\s*["[{]/.test(start));
}

function attempt(text: string): { value: unknown } | { error: unknown } {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    return { error };
  }
}

function invalid(place: string, error: unknown): InputError {
  return new InputError(
    `${place}: this is not valid JSON (${messageOf(error).replace(/\s+/g, ' ')}).`,
  );
}

export function parseJson(path: string, whole: string): Sheet[] {
  // No string can span lines, so neither change can touch a sentence.
  const text = whole.replace(COMMENT_LINE, '').replace(/,(?=[^\S\n]*\n\s*[\]}])/g, '');
  const document = attempt(text);
  if ('value' in document) return sheetsOf(path, 'json', document.value);

  const lines = linesOf(text, path);
  if ('error' in attempt(lines.find((line) => line.trim() !== '') ?? '')) {
    const offset = /position (\d+)/.exec(messageOf(document.error))?.[1];
    throw invalid(offset ? `${path}, line ${lineAt(text, Number(offset))}` : path, document.error);
  }
  const records = lines.map((line, index) => {
    const record = line.trim() === '' ? { value: null } : attempt(line.trim());
    if ('error' in record) throw invalid(`${path}, line ${index + 1}`, record.error);
    return record.value;
  });
  return sheetsOf(path, 'json', records);
}
