import { expect, test } from 'vitest';
import { range } from '../../src/support/arrays.ts';
import { withoutText } from '../../src/ui/export/formats.ts';
import { tableOf } from '../../src/ui/plots/chart.ts';
import { mapChart } from '../../src/ui/plots/map-chart.ts';
import { colourByColumn } from '../../src/ui/train/maps/columns.ts';
import { shadingOf } from '../../src/ui/train/maps/shading.ts';

function coloured(cells, name = 'secret') {
  const sample = cells.map((cell, row) => ({
    text: 'Hello.',
    style: row % 2,
    partner: null,
    ...(cell && { columns: { [name]: cell } }),
  }));
  const map = { positions: new Float32Array(2 * cells.length) };
  return { sample, map, shading: shadingOf(colourByColumn(name), sample, map) };
}
const keyOf = ({ categories }) => categories.map(({ name, members }) => [name, members]);

test('a few values are categories, in natural order and as written, with the missing ones last', () => {
  const { shading } = coloured(['10', '', '007', 'N/A', '10', '-1'], 'constructor');
  expect(shading.scale).toBeNull();
  expect(keyOf(shading)).toEqual([
    ['-1', [5]],
    ['007', [2]],
    ['10', [0, 4]],
    ['no value', [1, 3]],
  ]);
  expect(new Set(shading.categories.map(({ colour }) => colour)).size).toBe(4);
});

test('of many values the seven commonest get a colour, and the rest share one', () => {
  const { shading } = coloured([...'abcdefghijkl', ...'fghijkl']);
  expect(shading.categories.map(({ name }) => name)).toEqual([...'fghijkl', '5 others']);
  expect(shading.categories.at(-1).members).toEqual([0, 1, 2, 3, 4]);
});

test('many numbers lie on a scale, and what is no number stays off it', () => {
  const { shading } = coloured(['-2,5', '1e2', '', '1e999', ...range(20).map(String)]);
  expect(shading.scale).toMatchObject({ range: [-2.5, 100], ends: ['-2,5', '1e2'] });
  expect(keyOf(shading)).toEqual([
    ['1e999', [3]],
    ['no value', [2]],
  ]);
});

test.each([
  ['1,556.5', 1556.5],
  ['1.556,5', 1556.5],
  ['1\u00A0556,5', 1556.5],
  ['-1,000,000', -1e6],
  ['1 556', 1556],
  ['1.556', 1.556],
  ['1,556', NaN],
  ['1.556.5', NaN],
])('%s lies at %f', (cell, value) => {
  expect(coloured([cell, ...range(20).map(String)]).shading.scale.values[0]).toBe(value);
});

test('dates lie on a scale too, unless day and month could be swapped', () => {
  const days = range(9).map((day) => `0${9 - day}`);
  const { scale } = coloured(days.map((day) => `2024-03-${day}`)).shading;
  expect(scale.ends).toEqual(['2024-03-01', '2024-03-09']);
  expect(coloured(days.map((day) => `2024/03/${day}`)).shading.scale.range).toEqual(scale.range);
  expect(coloured(days.map((day) => `${day}/03/2024`)).shading.scale).toBeNull();
});

test.each([
  ['categories', ['777a', '777b', '', '777a']],
  ['numbers', ['', ...range(12).map((n) => `777${n}`)]],
])('the table of a map by %s has each sentence once, and can leave the cells out', (_, cells) => {
  const table = tableOf(
    mapChart({ title: 'T', seed: 1, step: 0, styles: ['a', 'b'], ...coloured(cells) }),
  );
  const written = table.rows.map((row) => row[table.columns.indexOf('secret (as written)')]);
  expect(written.toSorted()).toEqual(cells.toSorted());
  const { columns, rows } = withoutText(table);
  expect(JSON.stringify([columns, rows])).not.toMatch(/777|secret/);
  expect(columns).toContain('Style');
});
