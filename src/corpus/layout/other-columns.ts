/** The columns of a table that play no part in training. They are kept to colour the maps by. */
import { groupBy, mean, range } from '../../support/arrays.ts';
import { listed, quoted } from '../../support/wording.ts';
import type { Sentence } from '../corpus.ts';
import type { Log } from '../log.ts';
import { isNeutralityLayout } from '../table/roles.ts';
import { nameOf } from '../table/table.ts';
import type { Source, Strand } from './block.ts';

/** A column whose cells are longer than this on average holds documents, not values. */
const LONGEST_MEAN = 100;
const MOST_COLUMNS = 50;
/** In all, as JSON, where every sentence repeats their names. More could keep a corpus from being stored. */
const MOST_CHARACTERS = 50_000_000;
const JSON_MARKS = '"":"",'.length;

interface Column {
  source: Source;
  name: string;
  cells: string[];
}

/** A row's filled cells by the names of their columns, if it has any. */
export type OtherCells = (source: Source, row: number) => Sentence['columns'];

function columnsOf(source: Source): Column[] {
  const { table, roles } = source;
  if (isNeutralityLayout(table)) return [];
  const used = new Set([...roles.text, roles.label, roles.group, roles.split]);
  // Not every reader of JSON keeps a key of this name.
  const taken = new Set(['__proto__']);
  return range(table.columns.length)
    .filter((index) => !used.has(index) && table.columns[index].some(Boolean))
    .map((index) => {
      let name = nameOf(table, index);
      while (taken.has(name)) name += ` (column ${index + 1})`;
      taken.add(name);
      return { source, name, cells: table.columns[index] };
    });
}

/** The names of those that there is room for. The smallest go first. */
function namesThatFit(columns: Column[], sentencesARow: (source: Source) => number): Set<string> {
  const sizes = new Map<string, number>();
  for (const { source, name, cells } of columns) {
    const lengths = cells.filter(Boolean).map((cell) => cell.length);
    const usual = mean(lengths);
    const size = sentencesARow(source) * lengths.length * (name.length + usual + JSON_MARKS);
    sizes.set(name, usual > LONGEST_MEAN ? Infinity : (sizes.get(name) ?? 0) + size);
  }
  let room = MOST_CHARACTERS;
  const fitting = [...sizes]
    .toSorted(([, a], [, b]) => a - b || 0)
    .slice(0, MOST_COLUMNS)
    .filter(([, size]) => (room -= size) >= 0);
  return new Set(fitting.map(([name]) => name));
}

export function findOtherColumns(strands: readonly Strand[], log: Log): OtherCells {
  const bySource = groupBy(strands, ({ source }) => source);
  const all = [...bySource.keys()].flatMap(columnsOf);
  const fitting = namesThatFit(all, (source) => bySource.get(source)!.length);
  const dropped = new Set(all.map(({ name }) => name).filter((name) => !fitting.has(name)));
  if (dropped.size > 0) {
    log.inform(
      `There is no room for ${listed([...dropped].map(quoted))} among the columns that are kept to colour the maps by.`,
    );
  }
  const kept = groupBy(
    all.filter(({ name }) => fitting.has(name)),
    ({ source }) => source,
  );
  return (source, row) => {
    const filled = kept.get(source)?.filter(({ cells }) => cells[row]) ?? [];
    if (filled.length === 0) return undefined;
    return Object.fromEntries(filled.map(({ name, cells }) => [name, cells[row]]));
  };
}
