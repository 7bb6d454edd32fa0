/** Decides which columns hold sentences, labels, groups and splits, by name and by content. */
import { groupBy, range } from '../../support/arrays.ts';
import { InputError } from '../../support/errors.ts';
import type { FileCorrection } from '../corrections.ts';
import type { Log } from '../log.ts';
import { compareLines, sayTheSame } from '../layout/alignment.ts';
import * as names from '../names.ts';
import { listed, quoted } from '../../support/wording.ts';
import { isCategorical, profileOf, shareOf, spread } from './profile.ts';
import { nameOf, type Table } from './table.ts';
import { findText, labelRank, type Column } from './text-columns.ts';

/** Indices into a table's columns. */
export interface Roles {
  text: number[];
  label: number | null;
  group: number | null;
  split: number | null;
}

const { ABOUT, ASIDE, GROUP, ID, SIDE, SPLIT_COLUMN, STYLE, endsIn, has } = names;

function indexOf(table: Table, wanted: string): number {
  const all = table.columns.map((_, index) => nameOf(table, index));
  const named = all.findIndex((name) => names.keyOf(name) === names.keyOf(wanted));
  const isNumber = /^[1-9]\d*$/.test(wanted) && Number(wanted) <= all.length;
  if (isNumber || named >= 0) return isNumber ? Number(wanted) - 1 : named;
  const choices = listed(all.map(quoted), 12);
  throw new InputError(`${table.path} has no column ${quoted(wanted)}. It has ${choices}.`);
}

/**
 * The official Wiki Neutrality Corpus has no header: an id, both sides in word pieces, both sides
 * as text, then grammar tags.
 */
export function isNeutralityLayout({ names: header, columns, path }: Table): boolean {
  if (header || columns.length < 7) return false;
  const [pieces, text, tags] = [1, 3, 5].map((index) => columns[index]);
  const squeeze = (cell: string): string => cell.replace(/##|\W/g, '').toLowerCase();
  const rows = spread(range(text.length), 50);
  const isSameText = shareOf(rows, (row) => squeeze(pieces[row]) === squeeze(text[row])) > 0.5;
  return isSameText || profileOf(tags).kind === 'code' || /biased\.(word|full)/.test(path);
}

function findLabel(table: Table, spare: Column[], hasOwnName: boolean): Column | undefined {
  const usable = spare.filter(({ kind }) => kind !== 'empty' && kind !== 'splits');
  const named = usable.filter((column) => labelRank(column) >= 0);
  const merit = (column: Column): number =>
    -labelRank(column) + (column.distinct > 1 ? 10 : 0) + (column.kind === 'words' ? 0.5 : 0);
  const [best] = named.toSorted((a, b) => merit(b) - merit(a));
  // A file named for a style needs no label, unless a column plainly is one.
  if (has(names.baseName(table.path), STYLE) && !(best && labelRank(best) < 3)) return undefined;
  if (best) return best;

  // The name of a file or of its sentences is a likelier style than a chapter or a score is.
  const isAside = ({ name, kind }: Column): boolean =>
    hasOwnName &&
    (endsIn(name, ABOUT) || endsIn(name, ASIDE) || (kind === 'number' && name !== ''));
  const varied = usable.filter((c) => c.distinct > 1 && !endsIn(c.name, ID) && !isAside(c));
  const tiers = [
    varied.filter(({ cells }) => spread(cells, 50).every((c) => !c || STYLE.test(names.keyOf(c)))),
    varied.filter((c) => isCategorical(c) && c.kind === 'words' && !endsIn(c.name, ABOUT)),
    varied.filter((c) => isCategorical(c) && c.kind !== 'code' && !endsIn(c.name, GROUP)),
    varied.filter(
      (c) =>
        c.kind === 'number' &&
        c.cells.some((cell) => /^0$|[-.,]/.test(cell)) &&
        (c.distinct === 2 || c.cells.some((cell) => /[.,]\d*[1-9]/.test(cell))),
    ),
    varied.filter((c) => isCategorical(c) || (c.kind === 'words' && c.filled < 10)),
  ];
  const candidates = tiers.find((tier) => tier.length > 0) ?? [];
  if (candidates.length <= 1) return candidates[0];
  const choices = listed(candidates.map(({ index }) => quoted(nameOf(table, index))));
  throw new InputError(
    `${table.path}: the style could be in any of ${choices}. Choose the label column.`,
  );
}

export const hasGuessedLabel = (
  table: Table,
  { label }: Roles,
  { labelColumn }: FileCorrection,
): boolean =>
  label !== null && labelColumn === undefined && labelRank({ name: nameOf(table, label) }) < 0;

/**
 * A column pairs rows if its values recur with different labels, on sentences that say the same.
 * Null if they do not recur so.
 */
function pairsRows(column: Column, text: Column, label: Column): boolean | null {
  const rows = range(Math.min(column.cells.length, 1_000_000)).filter((row) => column.cells[row]);
  const groups = [...groupBy(rows, (row) => column.cells[row]).values()];
  const pairs = groups.flatMap(([first, ...others]) => {
    const second = others.find((row) => label.cells[row] !== label.cells[first]);
    return second === undefined ? [] : [[first, second]];
  });
  const shared = groups.filter((group) => group.length > 1);
  if (pairs.length <= 0.8 * shared.length || rows.length > 4 * label.distinct * groups.length)
    return null;
  const [a, b] = [0, 1].map((member) => pairs.map((pair) => text.cells[pair[member]]));
  const { verdict, isBlind } = compareLines(a, b);
  // A row for each style under each id is a sign in itself, where the text can say no more.
  const isRegular = shareOf(groups, (group) => group.length === label.distinct) > 0.8;
  if (has(column.name, GROUP)) return isRegular ? verdict !== 'unrelated' : verdict === 'aligned';
  // It takes many rows for a mere shared subject to count as aligned.
  if (isRegular && (isBlind || (verdict === 'aligned' && pairs.length < 12))) return true;
  return !isBlind && sayTheSame(a, b);
}

/** `isOneOfMany` says that other files' names differ from this one's by more than a split or a number. */
export function findRoles(
  table: Table,
  correction: FileCorrection,
  isOneOfMany: boolean,
  log: Log,
): Roles {
  if (table.columns.length === 1 && !correction.labelColumn) {
    return { text: [0], label: null, group: null, split: null };
  }
  const columns = table.columns.map((cells, index): Column => {
    return { ...profileOf(cells), index, cells, name: table.names?.[index] ?? '' };
  });
  const chosen = (wanted: string | null | undefined): Column | null | undefined =>
    typeof wanted === 'string' ? columns[indexOf(table, wanted)] : wanted;
  let [label, group, split] = [
    correction.labelColumn,
    correction.groupColumn,
    correction.splitColumn,
  ].map(chosen);
  const spare = (taken: Column[] = []): Column[] =>
    columns.filter((column) => ![label, group, split, ...taken].includes(column));

  let texts = correction.textColumns?.map((wanted) => columns[indexOf(table, wanted)]);
  if (!texts && table.format === 'tmx') texts = columns;
  texts ??= isNeutralityLayout(table) ? columns.slice(3, 5) : findText(spare());
  // A table of ids and labels may be the file of labels for another.
  if (texts.length === 0 && isOneOfMany)
    texts = columns.filter((column) => labelRank(column) >= 0).slice(0, 1);
  if (texts.length === 0)
    throw new InputError(`${table.path}: no column holds sentences. Choose the text column.`);
  if (label && texts.length > 1) {
    if (correction.textColumns)
      throw new InputError(
        `${table.path}: a label column goes with one text column, and ${texts.length} are chosen.`,
      );
    texts = texts.toSorted((a, b) => b.words - a.words).slice(0, 1);
  }

  const isSplit = (c: Column): boolean =>
    c.kind === 'splits' && (labelRank(c) < 0 || endsIn(c.name, SPLIT_COLUMN));
  if (split === undefined) split = spare(texts).find(isSplit);
  if (texts.length === 1) {
    const [text] = texts;
    const blank = columns.find(
      (c) =>
        c.kind === 'empty' &&
        [STYLE, SIDE].some((kind) => has(c.name, kind) && has(text.name, kind)),
    );
    if (blank && !correction.textColumns)
      throw new InputError(`${table.path}: the column ${quoted(blank.name)} is empty.`);
    if (label === undefined && correction.style === undefined) {
      label = findLabel(table, spare(texts), isOneOfMany || STYLE.test(names.keyOf(text.name)));
    }
    if (group === undefined) {
      const mayPair = (c: Column): boolean => !c.name || has(c.name, GROUP) || endsIn(c.name, ID);
      group = spare(texts).find((column) => {
        const pairs = label && mayPair(column) ? pairsRows(column, text, label) : null;
        if (pairs === false) {
          log.inform(
            `${table.path}: rows with the same ${quoted(nameOf(table, column.index))} do not seem to say the same. If they do, choose it as the group column.`,
          );
        }
        return pairs;
      });
    }
  }
  for (const { index, kind, words, name, distinct, filled } of spare(texts)) {
    const column = `${table.path}: the column ${quoted(nameOf(table, index))}`;
    if (
      kind === 'words' &&
      words > 3 &&
      distinct > filled / 2 &&
      !correction.textColumns &&
      !endsIn(name, ABOUT) &&
      !isNeutralityLayout(table)
    ) {
      log.warn(`${column} holds text, but does not look like a style and was not read as one.`);
    } else if (
      texts.length > 1 &&
      kind !== 'empty' &&
      /^(quality|is.?(duplicate|paraphrase))$|(label|style)$/i.test(name)
    ) {
      log.warn(
        `${column} was not read as a label. Each row counts as a group, with a style a column.`,
      );
    }
  }
  return {
    text: texts.map(({ index }) => index),
    label: label?.index ?? null,
    group: group?.index ?? null,
    split: split?.index ?? null,
  };
}
