/** Lays out nested data, from JSON or Parquet, as sheets. */
import { groupBy, range } from '../../support/arrays.ts';
import { InputError } from '../../support/errors.ts';
import type { Format } from '../corrections.ts';
import { sayTheSame } from '../layout/alignment.ts';
import { holdTo, mostOf } from '../limits.ts';
import {
  ABOUT,
  ASIDE,
  endsIn,
  has,
  ID,
  LABELS,
  REFERENCE,
  REWRITE,
  SIDE,
  splitNamed,
  STYLE,
  TEXT,
} from '../names.ts';
import { profileOf, shareOf, spread, wordCount } from '../table/profile.ts';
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
  holdTo('nesting', place.depth, place.path);
  const deeper = { path: place.path, depth: place.depth + 1 };
  if (Array.isArray(value)) {
    // Embeddings and token ids would each make a column.
    if (place.depth > 1 && value.length > 1 && value.every((item) => typeof item === 'number'))
      return;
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

function fromRecords(path: string, format: Format, given: unknown[]): Sheet {
  const records = unrolled(given);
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
        holdTo('cells', names.length * records.length, path);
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

/** The longest text in a list's item. */
const textIn = (item: unknown): string =>
  (isFields(item) ? Object.values(item) : [item])
    .map(cellText)
    .toSorted((a, b) => b.length - a.length)[0] ?? '';

/** Whether each of these lists is a document's sentences, and not one sentence's rewrites or words. */
function areDocuments(lists: unknown[][]): boolean {
  const several = lists.filter((list) => list.length > 1);
  const hasVersions = (list: unknown[]): boolean =>
    new Set(list.map((item) => tagged(item)?.[0])).size === list.length;
  const isProse = (texts: string[]): boolean => {
    const { kind, words } = profileOf(texts);
    return kind === 'words' && words >= 2.5;
  };
  // A few records give too few neighbours to judge by, so longer lists give two more.
  const places = [-1, -2, -3].flatMap((at) =>
    several.filter((list) => at === -1 || list.length > 1 - at).map((list) => ({ list, at })),
  );
  const [first, second] = [-1, 0].map((by) =>
    places.map(({ list, at }) => textIn(list.at(at + by))),
  );
  return (
    isProse(first) && isProse(second) && !several.every(hasVersions) && !sayTheSame(first, second)
  );
}

/** A record's fields, with those of the records within it. A bare list is one field. */
function fieldsOf(record: unknown, name = '', depth = 0): [string, unknown][] {
  if (!isFields(record) || depth > 3) return [[name || 'text', record]];
  return Object.entries(record).flatMap(([key, value]) =>
    fieldsOf(value, name ? `${name}.${key}` : key, depth + 1),
  );
}

/** The fields that list a document's sentences, where records have no other sentence of their own. */
function findDocuments(records: readonly unknown[]): string[] {
  const sample = spread(records.filter(isNested), 300).map((record) => new Map(fieldsOf(record)));
  return [...(sample[0]?.keys() ?? [])].filter((key) => {
    const lists = sample.map((fields) => fields.get(key)).filter(Array.isArray);
    const isRegular = lists.every((list) => list.length === lists[0].length);
    // Equally long lists in a list are the rows of a table, unless they are sentences throughout.
    const isRun = (list: unknown[]): boolean =>
      list.length > 3 && list.every((item) => wordCount(textIn(item)) > 2);
    if (
      lists.length === 0 ||
      has(key, REFERENCE) ||
      has(key, REWRITE) ||
      (records.some(Array.isArray) && isRegular && shareOf(lists, isRun) < 0.5)
    )
      return false;
    const hasSentence = (fields: Map<string, unknown>): boolean =>
      [...fields].some(([name, value]) => {
        const isNamed = [TEXT, SIDE, STYLE].some((kind) => endsIn(name, kind));
        const isWhole = cellText(value).includes(textIn([fields.get(key)].flat()[0]));
        const mayBe = isNamed || (isRegular && !endsIn(name, ASIDE) && !endsIn(name, ABOUT));
        return wordCount(cellText(value)) > 4 && mayBe && !isWhole;
      });
    return !sample.some(hasSentence) && areDocuments(lists);
  });
}

/** {"author": "Austen", "sentences": [...]} is a row a sentence. */
function unrolled(records: unknown[]): unknown[] {
  const keys = findDocuments(records);
  if (keys.length === 0) return records;
  return records.flatMap((record) => {
    const fields = fieldsOf(record);
    const lists = fields.filter((field): field is [string, unknown[]] => Array.isArray(field[1]));
    // A title or a summary is about the whole document.
    const shared = fields.filter(
      ([key, value]) =>
        !isNested(value) &&
        (wordCount(cellText(value)) <= 2 || LABELS.some((kind) => endsIn(key, kind))),
    );
    // Lists of one length go side by side: sentences with their labels, or with their rewrites.
    return [...groupBy(lists, ([, list]) => list.length)].flatMap(([length, alike]) =>
      range(alike.some(([key]) => keys.includes(key)) ? length : 0).map((row) =>
        Object.fromEntries([...shared, ...alike.map(([key, list]) => [key, list[row]])]),
      ),
    );
  });
}

/** {"formal": [...], ...}, or {"formal": {"0": ...}, ...} as pandas writes it. A row may lack some cells. */
function recordsOf(columns: [string, object][]): Fields[] {
  const keys = new Set(columns.flatMap(([, cells]) => Object.keys(cells)));
  return [...keys].map((key) =>
    Object.fromEntries(columns.map(([name, cells]) => [name, (cells as Fields)[key]])),
  );
}

export function sheetsOf(path: string, format: Format, data: unknown, depth = 1): Sheet[] {
  holdTo('nesting', depth, path);
  const sheetOf = (records: unknown[]): Sheet[] => [fromRecords(path, format, records)];
  if (Array.isArray(data)) {
    holdTo('rows', data.length, path);
    return sheetOf(data);
  }
  if (!isFields(data))
    throw new InputError(`${path}: it holds one value, not a list of sentences.`);

  // Another of pandas's layouts: {"columns": [...], "data": [[...]]}.
  const [names, rows] = [
    data.columns ?? data.header ?? data.styles,
    data.data ?? data.rows ?? data.pairs,
  ];
  if (Array.isArray(names) && Array.isArray(rows) && rows.every(Array.isArray)) {
    return [{ ...fromRecords(path, format, rows), names: names.map(cellText) }];
  }
  const isNumbered = (value: unknown): value is Fields =>
    isFields(value) && Object.keys(value).every((key) => /^\d+$/.test(key));
  const entries = Object.entries(data);
  const isKeyedColumn = (entry: [string, unknown]): entry is [string, Fields] =>
    !/^\d+$/.test(entry[0]) &&
    !splitNamed(entry[0]) &&
    isFields(entry[1]) &&
    Object.entries(entry[1]).every(([key, cell]) => /\d/.test(key) && !isNested(cell)) &&
    (isNumbered(entry[1]) || Object.keys(entry[1]).length > entries.length);
  if (entries.length > 1 && entries.every(isKeyedColumn)) return sheetOf(recordsOf(entries));
  const parts = entries
    .filter(([key, value]) => isNested(value) && !/^(meta(data)?|info|schema|features)$/i.test(key))
    .map(([key, value]): [string, unknown] => [
      key,
      isNumbered(value) ? Object.values(value) : value,
    ]);

  const hasSentence = entries.some(
    ([key, value]) =>
      typeof value === 'string' && [TEXT, SIDE, STYLE].some((kind) => kind.test(key)),
  );
  if (parts.length === 0 || (hasSentence && parts.every(([key]) => REFERENCE.test(key)))) {
    const areIds = entries.length > 5 && entries.every(([key]) => /\d/.test(key));
    const isRecord = !areIds && entries.every(([key]) => !key.includes(' '));
    return sheetOf(isRecord ? [data] : entries);
  }
  // Keys that are sentences hold their rewrites, and keys too many to be styles are ids.
  if (shareOf(parts, ([key]) => wordCount(key) > 3) > 0.5)
    return sheetOf(parts.map(([source, target]) => ({ source, target })));
  const values = parts.map(([, value]) => value);
  if (parts.length > mostOf('styles')) return sheetOf(values);
  const holdsRecords = (value: unknown): boolean => Array.isArray(value) && value.some(isNested);
  const holdsLists = (value: unknown): boolean =>
    isFields(value) && Object.values(value).every(isNested);
  const lists = parts.filter((part): part is [string, unknown[]] => Array.isArray(part[1]));
  const inner = parts.filter(
    ([key, value]) => holdsRecords(value) || holdsLists(value) || splitNamed(key),
  );
  if (inner.length === 0 && lists.length === 0) return sheetOf(parts.length > 1 ? values : [data]);
  const isTable =
    inner.length === 0 &&
    lists.every(([, list]) => list.length === lists[0][1].length) &&
    lists.some(([key]) => [TEXT, ID, ...LABELS].some((kind) => endsIn(key, kind)));
  if (isTable) return sheetOf(recordsOf(lists));

  const chosen = inner.length > 0 ? inner : lists;
  return chosen.flatMap(([key, value]) =>
    sheetsOf(chosen.length > 1 ? `${path}/${key}` : path, format, value, depth + 1),
  );
}
