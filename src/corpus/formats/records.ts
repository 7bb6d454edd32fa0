/** Lays out nested data, from JSON or Parquet, as sheets. */
import { InputError } from '../../support/errors.ts';
import type { Format } from '../corrections.ts';
import { holdTo } from '../limits.ts';
import { endsIn, ID, LABELS, splitNamed, TEXT } from '../names.ts';
import { cellText, type Sheet } from './sheet.ts';

type Fields = Record<string, unknown>;

/** Fields that say whose text a list's item holds: {"role": "user", "content": "..."}. */
const TAG = /^(style|label|role|from|lang|language)$/i;
const TAGGED_TEXT = /^(text|sentence|content|value)$/i;

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
const isNested = (value: unknown): boolean => isFields(value) || Array.isArray(value);

function tagged(item: unknown): [tag: string, text: unknown] | null {
  if (!isFields(item)) return null;
  const [tag, text] = [TAG, TAGGED_TEXT].map((kind) => Object.keys(item).find((k) => kind.test(k)));
  return tag && text ? [cellText(item[tag]), item[text]] : null;
}

/** Calls `put` for every plain value within `value`. A list's items share its name. */
function flatten(
  value: unknown,
  name: string,
  put: (name: string, text: string) => void,
  place: { path: string; depth: number },
): void {
  if (!isNested(value)) return put(name, cellText(value));
  holdTo('jsonDepth', place.depth, place.path);
  const deeper = { path: place.path, depth: place.depth + 1 };
  if (Array.isArray(value)) {
    for (const item of value) {
      const [tag, text] = tagged(item) ?? [name, item];
      flatten(text, tag, put, deeper);
    }
  } else if (isFields(value) && !ArrayBuffer.isView(value)) {
    for (const [key, field] of Object.entries(value)) {
      flatten(field, name ? `${name}.${key}` : key, put, deeper);
    }
  }
}

/** "translation.en" is just "en", and "formal.text" just "formal", where that stays clear. */
function shorten(names: string[]): string[] {
  const short = names.map((name) => {
    const parts = name.split('.');
    if (parts.length === 1 || /^meta/i.test(name)) return name;
    return parts.findLast((part) => !TAGGED_TEXT.test(part)) ?? name;
  });
  return new Set(short).size === new Set(names).size && short.every(Boolean) ? short : names;
}

function fromRecords(path: string, format: Format, records: unknown[]): Sheet {
  const names: string[] = [];
  const columnsNamed = new Map<string, number[]>();
  const rows = records.map((record) => {
    const row: string[] = [];
    const put = (name: string, text: string): void => {
      const columns = columnsNamed.get(name) ?? [];
      let column = columns.find((index) => row[index] === undefined);
      if (column === undefined) {
        column = names.push(name) - 1;
        columnsNamed.set(name, [...columns, column]);
        holdTo('columns', names.length, path);
      }
      row[column] = text;
    };
    if (record !== null) flatten(record, '', put, { path, depth: 1 });
    return Array.from(row, (cell) => cell ?? '');
  });
  if (names.every((name) => name === '')) return { path, format, rows };
  return { path, format, rows, names: shorten(names) };
}

function fromColumns(path: string, format: Format, columns: [string, unknown[]][]): Sheet {
  const records = columns[0][1].map((_, row) =>
    Object.fromEntries(columns.map(([name, cells]) => [name, cells[row]])),
  );
  return fromRecords(path, format, records);
}

export function sheetsOf(path: string, format: Format, data: unknown, depth = 1): Sheet[] {
  holdTo('jsonDepth', depth, path);
  if (Array.isArray(data)) {
    holdTo('rows', data.length, path);
    return [fromRecords(path, format, data)];
  }
  if (!isFields(data))
    throw new InputError(`${path}: it holds one value, not a list of sentences.`);

  // pandas writes {"columns": [...], "data": [[...]]}, or {"text": {"0": ...}, "label": {"0": ...}}.
  if (Array.isArray(data.columns) && Array.isArray(data.data)) {
    return [{ ...fromRecords(path, format, data.data), names: data.columns.map(cellText) }];
  }
  const isNumbered = (value: unknown): value is Fields =>
    isFields(value) && Object.keys(value).every((key) => /^\d+$/.test(key));
  const entries = Object.entries(data);
  const parts = entries
    .filter(([key, value]) => isNested(value) && !/^(meta(data)?|info|schema|features)$/i.test(key))
    .map(([key, value]): [string, unknown] => [
      key,
      isNumbered(value) ? Object.values(value) : value,
    ]);

  if (parts.length === 0) {
    const isRecord = entries.every(([key]) => !key.includes(' '));
    return [fromRecords(path, format, isRecord ? [data] : entries)];
  }
  const holdsRecords = (value: unknown): boolean => Array.isArray(value) && value.some(isNested);
  const holdsLists = (value: unknown): boolean =>
    isFields(value) && Object.values(value).every(isNested);
  const lists = parts.filter((part): part is [string, unknown[]] => Array.isArray(part[1]));
  const inner = parts.filter(
    ([key, value]) => holdsRecords(value) || holdsLists(value) || splitNamed(key),
  );
  if (inner.length === 0 && lists.length === 0) {
    return [fromRecords(path, format, parts.length > 1 ? parts.map(([, value]) => value) : [data])];
  }
  const isTable =
    inner.length === 0 &&
    lists.every(([, list]) => list.length === lists[0][1].length) &&
    lists.some(([key]) => [TEXT, ID, ...LABELS].some((kind) => endsIn(key, kind)));
  if (isTable) return [fromColumns(path, format, lists)];

  const chosen = inner.length > 0 ? inner : lists;
  return chosen.flatMap(([key, value]) =>
    sheetsOf(chosen.length > 1 ? `${path}/${key}` : path, format, value, depth + 1),
  );
}
