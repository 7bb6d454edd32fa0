/** Lines up files whose rows go together but do not stand side by side: by a key, or past blank lines. */
import { groupBy, range } from '../../support/arrays.ts';
import type { Log } from '../log.ts';
import { keyOf } from '../names.ts';
import { hasGuessedLabel } from '../table/roles.ts';
import { nameOf } from '../table/table.ts';
import { listed, quoted } from '../../support/wording.ts';
import { compareLines, endTogether, overlapOf } from './alignment.ts';
import { lengthOf, textsOf, type Source } from './block.ts';
import { styleNamer } from './file-names.ts';
import { holdsLabels } from './label-files.ts';

const MOST_KEY_COLUMNS = 6;
/** Among more files than this, only those that are named alike are compared. */
const MOST_TO_COMPARE = 24;

interface Join {
  /** The key's columns in each table. None where blank lines are passed over. */
  key: [number, number][];
  /** For each row of the first table, its partner in the second, or -1. */
  partners: number[];
}

/** The columns beside the sentences that both tables have: by name, and the rest by their order. */
function sharedColumns(a: Source, b: Source): [number, number][] {
  const [own, other] = [a, b].map(({ table, roles }) =>
    range(table.columns.length).filter((column) => column !== roles.text[0]),
  );
  const named = own.flatMap((x): [number, number][] => {
    const y = other.find((each) => keyOf(nameOf(b.table, each)) === keyOf(nameOf(a.table, x)));
    return a.table.names && y !== undefined ? [[x, y]] : [];
  });
  const [left, right] = [own, other].map((columns, side) =>
    columns.filter((column) => named.every((pair) => pair[side] !== column)),
  );
  const inOrder = left.slice(0, right.length).map((x, at): [number, number] => [x, right[at]]);
  return [...named, ...inOrder].slice(0, MOST_KEY_COLUMNS);
}

/** Null unless the key tells rows apart and the tables share most of its values. */
function byKey(a: Source, b: Source, key: Join['key']): Join | null {
  const [own, other] = [a, b].map(({ table }, side) =>
    table.lines.map((_, row) =>
      key
        .map((pair) => table.columns[pair[side]][row].replace(/^0+\B|\.0$/g, ''))
        .join('\n')
        .trim()
        .toLowerCase(),
    ),
  );
  const rows = groupBy(range(other.length), (row) => other[row]);
  rows.delete('');
  const partners = own.map((value) => rows.get(value)?.shift() ?? -1);
  const [fewer, found] = [Math.min(own.length, other.length), partners.filter((row) => row >= 0)];
  const isKey = rows.size > 0.9 * other.filter(Boolean).length && found.length > fewer / 3;
  return isKey ? { key, partners } : null;
}

function pastBlanks(a: string[], b: string[]): Join | null {
  const filled = range(b.length).filter((row) => b[row]);
  let next = 0;
  const partners = a.map((text) => (text ? filled[next++] : -1));
  const hasBlanks = Math.max(lengthOf(a), lengthOf(b)) > next;
  return next === filled.length && hasBlanks ? { key: [], partners } : null;
}

/** How much better the rows that a join moves fit their partners. Negative if the texts are against it. */
function gainOf({ key, partners }: Join, a: string[], b: string[], areLabels: boolean): number {
  const moved = range(a.length).filter(
    (row) => a[row] && partners[row] >= 0 && partners[row] !== row,
  );
  const isEqual = lengthOf(a) === lengthOf(b);
  if (areLabels) return key.length > 0 || !isEqual ? moved.length : -1;
  // Rows that were numbered afresh after one was lost have the same ids, but end together.
  if (moved.length === 0)
    return compareLines(a, b).verdict === 'aligned' && (isEqual || !endTogether(a, b)) ? 0 : -1;

  const texts = moved.map((row) => a[row]);
  const [joined, asIs] = [
    moved.map((row) => b[partners[row]]),
    moved.map((row) => b[row] ?? ''),
  ].map((others) => {
    const { verdict, strength } = compareLines(texts, others);
    return { verdict, fit: overlapOf(texts, others) + strength / 100 };
  });
  // Where the files are equally long as they stand, a blank is more likely a missing sentence.
  const needsProof = key.length === 0 && (isEqual || a.length < 6);
  if (needsProof ? joined.verdict !== 'aligned' : joined.verdict === 'unrelated') return -1;
  const gain = moved.length * (joined.fit - asIs.fit);
  return asIs.verdict === 'aligned' ? gain : Math.max(gain, 0);
}

function findJoin(a: Source, b: Source, areLabels: boolean): Join | undefined {
  const shared = sharedColumns(a, b);
  // From each column on, the fewest that make a key: "id", or "book", "chapter" and "verse".
  const keyed = shared.map((_, from) =>
    range(shared.length - from).reduce<Join | null>(
      (join, more) => join ?? byKey(a, b, shared.slice(from, from + more + 1)),
      null,
    ),
  );
  return [...keyed, pastBlanks(textsOf(a), textsOf(b))]
    .flatMap((join) =>
      join ? { join, gain: gainOf(join, textsOf(a), textsOf(b), areLabels) } : [],
    )
    .filter(({ gain }) => gain >= 0)
    .toSorted((x, y) => y.gain - x.gain)[0]?.join;
}

/** Gives a table these rows, where -1 is a blank one. */
function arrange({ table }: Source, rows: number[]): void {
  table.columns = table.columns.map((cells) => rows.map((row) => cells[row] ?? ''));
  table.lines = rows.map((row, place) => table.lines[row] ?? place + 1);
}

/** Puts the rows of `source` beside their partners in the team, and those that have none at the end. */
function apply({ key, partners }: Join, team: Source[], source: Source, log: Log): void {
  const [{ table }] = team;
  const taken = new Set(partners);
  const rest = textsOf(source).flatMap((text, row) => (text && !taken.has(row) ? row : []));
  arrange(source, [...partners, ...rest]);
  for (const member of team) arrange(member, [...range(partners.length), ...rest.map(() => -1)]);
  // So that a further table finds the added rows too.
  for (const [own, other] of key)
    table.columns[own] = table.columns[own].map(
      (cell, row) => cell || source.table.columns[other][row],
    );
  team.push(source);
  // What looked like a label was a part of the key, such as the book.
  if (key.length > 0) for (const { roles } of team) roles.label = null;
  if (rest.length === 0 && partners.every((partner, row) => partner === row)) return;
  const how =
    key.length > 0
      ? `by ${listed(key.map(([own]) => quoted(nameOf(table, own))))}`
      : 'past blank lines that only one of them has';
  log.inform(`${table.path} and ${source.table.path} were lined up ${how}.`);
}

export function lineUp(sources: readonly Source[], log: Log): void {
  const lists = sources.filter(
    ({ table, roles, correction }) =>
      roles.text.length === 1 &&
      table.format !== 'prose' &&
      !correction.unpair &&
      (roles.label === null || hasGuessedLabel(table, roles, correction)),
  );
  const namer =
    lists.length > MOST_TO_COMPARE && styleNamer(lists.map(({ name }) => ({ name, rows: 0 })));
  for (const bundle of groupBy(
    lists,
    ({ split, name }) => `${split} ${namer && namer(name).bundle}`,
  ).values()) {
    if (bundle.length < 2 || bundle.length > MOST_TO_COMPARE) continue;
    const areLabels = bundle.length === 2 && bundle.some(holdsLabels);
    const teams: Source[][] = [];
    for (const source of bundle) {
      let join: Join | undefined;
      const team = teams.find(([first]) => (join = findJoin(first, source, areLabels)));
      if (team && join) apply(join, team, source, log);
      else teams.push([source]);
    }
  }
}
