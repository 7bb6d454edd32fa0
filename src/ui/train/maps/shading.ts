/** What can colour a map: a measure of its sentences, or a column of the user's table. */
import { MISSING, inNaturalOrder, keyOf } from '../../../corpus/names.ts';
import { numberIn } from '../../../corpus/table/profile.ts';
import type { SampleSentence, SpaceMap } from '../../../evaluation/frame.ts';
import { groupBy } from '../../../support/arrays.ts';
import { figure } from '../../../support/wording.ts';
import { tokenise } from '../../../text/tokenise.ts';
import type { Category, Shading } from '../../plots/map-chart.ts';
import { cellOf, columnIn, type ColourBy } from './columns.ts';

/** The styles' colours, but for their grey, which would pass for "others". */
const PALETTE = [0, 1, 2, 3, 5, 6, 7];
/** A column is a quantity even if a few of its cells are not. */
const LEAST_NUMBERS = 0.9;
const YEAR_MS = 31_556_952_000;
const NO_VALUE = 'no value';

/** Frames share their sample, so a replay works these out once. */
const known = new WeakMap<SampleSentence[], Map<ColourBy, Shading>>();

export function shadingOf(
  colourBy: ColourBy,
  sample: SampleSentence[],
  map: SpaceMap,
): Shading | null {
  if (colourBy === 'style') return null;
  if (colourBy === 'confidence') {
    const label = "Probe's confidence in the true style";
    const ends: [string, string] = ['wrong', 'right'];
    return { label, scale: { range: [0, 1], ends, values: map.confidence }, categories: [] };
  }
  if (!known.has(sample)) known.set(sample, new Map());
  const shadings = known.get(sample)!;
  if (!shadings.has(colourBy)) {
    const column = columnIn(colourBy);
    shadings.set(colourBy, column === null ? byLength(sample) : byColumn(column, sample));
  }
  return shadings.get(colourBy)!;
}

function byLength(sample: SampleSentence[]): Shading {
  const values = sample.map(({ text }) => tokenise(text).length);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return {
    label: 'Tokens',
    scale: { range: [least, most], ends: [`${least}`, `${most} tokens`], values },
    categories: [],
  };
}

/** Takes out the marks between thousands, but for a lone point or comma, which could be the decimal one. */
function ungrouped(cell: string): string {
  const [, whole, mark, fraction = ''] =
    /^([-+]?\d{1,3}([,.\s'])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d+)?$/.exec(cell) ?? [];
  if (!whole || /^[-+]?\d+[.,]\d+$/.test(cell)) return cell;
  return whole.replaceAll(mark, '') + fraction.replace(',', '.');
}

/** A date counts in years, and only with its year first: 01/02/2024 could be either of two. */
function quantityIn(cell: string): number {
  const isDate = /^\d{4}([-/])\d\d\1\d\d([ T]\d|$)/.test(cell);
  const value = isDate
    ? 1970 + Date.parse(cell.replaceAll('/', '-')) / YEAR_MS
    : numberIn(ungrouped(cell));
  return Number.isFinite(value) ? value : NaN;
}

function byColumn(label: string, sample: SampleSentence[]): Shading {
  const cells = sample.map((sentence) => cellOf(sentence, label));
  const rows = groupBy(cells.keys(), (row) =>
    MISSING.test(keyOf(cells[row])) ? null : cells[row],
  );
  const missing = rows.get(null) ?? [];
  const filled = [...rows].flatMap(([name, members]) => (name === null ? [] : { name, members }));
  const values = cells.map(quantityIn);
  const numbers = values.filter((value) => !Number.isNaN(value));
  const isQuantity = numbers.length > LEAST_NUMBERS * (cells.length - missing.length);

  const isOnScale = isQuantity && filled.length > PALETTE.length;
  const coloured = isOnScale
    ? []
    : filled.toSorted((a, b) => b.members.length - a.members.length).slice(0, PALETTE.length);
  coloured.sort(
    (a, b) => quantityIn(a.name) - quantityIn(b.name) || inNaturalOrder(a.name, b.name),
  );
  const rest = filled.filter((value) =>
    isOnScale ? Number.isNaN(quantityIn(value.name)) : !coloured.includes(value),
  );
  const categories: Category[] = [
    ...coloured.map((value, index) => ({ ...value, colour: PALETTE[index] })),
    {
      name: rest.length === 1 ? rest[0].name : `${figure(rest.length)} others`,
      members: rest.flatMap(({ members }) => members),
      colour: 'line-strong',
    },
    { name: NO_VALUE, members: missing, colour: 'faint' },
  ];
  const range: [number, number] = [Math.min(...numbers), Math.max(...numbers)];
  const ends = range.map((end) => cells[values.indexOf(end)]) as [string, string];
  return {
    label,
    cells,
    scale: isOnScale ? { range, ends, values } : null,
    categories: categories.filter(({ members }) => members.length > 0),
  };
}
