/** What the reader cannot know, the user can tell it. */
import { expect, test } from 'vitest';
import { matches } from '../../src/corpus/corrections.ts';
import { rolesShown, withRole } from '../../src/ui/data/roles.ts';
import {
  column,
  contentsOf,
  corpusIn,
  csv,
  labelled,
  lines,
  paired,
  pairsOf,
  problemIn,
  read,
  said,
  tsv,
  unpaired,
} from './samples.ts';

const pairs = pairsOf(30);
const everywhere = (rule) => ({ rules: [{ files: '*', ...rule }] });
const rated = (rating) => ({
  'a.csv': csv([['text', 'rating'], ...pairs.map(([text], row) => [text, rating(row)])]),
});
const sizesOf = ({ styles, sentences }) =>
  Object.fromEntries(
    styles.map((name, style) => [name, sentences.filter((s) => s.style === style).length]),
  );

test('of two columns that could be the label, the user chooses one', async () => {
  const files = {
    'a.csv': csv([
      ['review', 'shop', 'city'],
      ...pairs.map(([text], i) => [text, ['Aldo', 'Bix'][i % 2], ['Rome', 'Oslo', 'Bonn'][i % 3]]),
    ]),
  };
  const {
    problem,
    files: [report],
  } = await read(files);
  expect(problem.message).toContain('"shop" and "city"');
  const choice = withRole(rolesShown(report, {}), 2, 'label');
  expect((await corpusIn(files, everywhere(choice))).styles).toEqual(['Bonn', 'Oslo', 'Rome']);
  expect((await corpusIn(files, everywhere({ labelColumn: 'SHOP' }))).styles).toEqual([
    'Aldo',
    'Bix',
  ]);
  expect(await problemIn(files, everywhere({ labelColumn: 'town' }))).toContain('no column "town"');
});

test('a second column of sentences displaces the label, and a second label the first', () => {
  expect(withRole(['text', 'label', 'ignored'], 2, 'text')).toMatchObject({
    textColumns: ['1', '3'],
    labelColumn: null,
  });
  expect(withRole(['text', 'label', 'ignored'], 2, 'label')).toMatchObject({
    textColumns: ['1'],
    labelColumn: '3',
  });
});

test('a numeric label is kept as classes, or cut where the user says', async () => {
  const files = rated((row) => 1 + (row % 5));
  expect((await corpusIn(files)).styles).toEqual(['1', '2', '3', '4', '5']);
  expect(sizesOf(await corpusIn(files, { cuts: [4, 3] }))).toEqual({
    'under 3': 12,
    '3 to under 4': 6,
    '4 and over': 12,
  });
});

test('a score is cut at its median, with a warning, also with decimal commas', async () => {
  const reading = await read(rated((row) => `${row},5`));
  expect(sizesOf(reading.corpus)).toEqual({ 'under 15.5': 15, '15.5 and over': 15 });
  expect(said(reading)).toContain('median');
});

test('styles are renamed, merged and dropped, and what goes is counted', async () => {
  const renames = [
    ['1', 'bad'],
    ['2', 'bad'],
    ['4', 'good'],
    ['5', 'good'],
  ];
  const { corpus, leftOut } = await read(
    rated((row) => 1 + (row % 5)),
    { renames, dropStyles: ['3'] },
  );
  expect(sizesOf(corpus)).toEqual({ bad: 12, good: 12 });
  expect(leftOut).toMatchObject([{ reason: /dropped/, count: 6 }]);
});

test('separator, header, quoting and encoding can each be set', async () => {
  const rows = [['"Café"', 'caff'], ...pairs.filter(([, text]) => !text.includes('’'))];
  const files = { a: Buffer.from(tsv(rows, ' => '), 'latin1') };
  const rule = { separator: '=>', header: 0, quoting: false, encoding: 'latin1' };
  expect(contentsOf(await corpusIn(files, everywhere(rule)))).toEqual(
    paired(rows, ['source', 'target']),
  );
});

test("a file's style and split can be set, and it can be skipped", async () => {
  const rows = labelled(pairs, ['posh', 'matey']);
  const of = (style) =>
    lines(
      column(
        rows.filter((row) => row[1] === style),
        0,
      ),
    );
  const rules = [
    { files: 'one', style: 'posh' },
    { files: '/two', style: 'matey', split: 'test' },
    { files: 'th*', skip: true },
  ];
  const corpus = await corpusIn(
    { one: of('posh'), two: of('matey'), three: '' },
    { rules, pairing: 'none' },
  );
  expect(contentsOf(corpus)).toEqual(unpaired(rows));
  expect(corpus.sentences.filter(({ split }) => split === 'test')).toHaveLength(15);
});

test('files that seem unrelated can be paired all the same', async () => {
  const rows = pairs.map(([text], row) => [text, pairsOf(30, 9)[row][1]]);
  const files = { 'ann.txt': lines(column(rows, 0)), 'bob.txt': lines(column(rows, 1)) };
  expect(contentsOf(await corpusIn(files, { pairing: 'lines' }))).toEqual(
    paired(rows, ['ann', 'bob']),
  );
});

test.each([
  ['a.txt', 'c/a.txt', true],
  ['a.txt', 'c/data.txt', false],
  ['/a.txt', 'c/a.txt', false],
  ['c', 'c/a.txt', true],
  ['*.ref*', 'test/formal.ref0', true],
  ['./data/a.txt.gz', 'a.txt', true],
])('%s against %s', (pattern, path, expected) => expect(matches(pattern, path)).toBe(expected));

test('a first row that could as well be names as data is pointed out', async () => {
  const words = ['colour,color', 'lorry,truck', 'flat,apartment', 'lift,elevator', 'petrol,gas'];
  const files = { 'a.csv': ['british,american', ...words].join('\n') };
  expect(said(await read(files))).toMatch(/line 1 .*british.* was taken for data/);
  expect(said(await read({ 'a.csv': csv(pairs) }))).not.toMatch(/taken for data/);
  expect((await corpusIn(files, everywhere({ header: 1 }))).styles.toSorted()).toEqual([
    'american',
    'british',
  ]);
});
