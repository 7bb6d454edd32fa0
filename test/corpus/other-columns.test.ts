/** A table's other columns: what is kept of them, and where they go and do not go. */
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { withSample } from '../../src/engine/state.ts';
import { chooseGroups, chooseSample, withPartners } from '../../src/evaluation/sample.ts';
import { corpusId } from '../../src/storage/corpus-id.ts';
import { readRunFile, writeRunFile } from '../../src/storage/run-file.ts';
import { range } from '../../src/support/arrays.ts';
import { tinyRun } from '../support/tiny-run.ts';
import { corpusIn, csv, jsonLines, labelled, pairsOf, read, said, tsv } from './samples.ts';
import { parquet, xlsx } from './writers.ts';

const TOWNS = ['Leeds', '=Zürich', '', '<b>Cork</b>'];
const pairs = pairsOf(60);
const HEAD = ['formal', 'informal', 'town', 'code'];
const rows = pairs.map((pair, row) => [...pair, TOWNS[row % 4], `00${row}`]);
const table = [HEAD, ...rows];
const columnsOfRow = ([, , town, code]) => ({ ...(town && { town }), code });
const columnsIn = ({ sentences }) => sentences.map(({ columns }) => columns);

test.each([
  ['csv', () => csv(table)],
  ['tsv', () => tsv(table)],
  [
    'jsonl',
    () => jsonLines(rows.map((row) => Object.fromEntries(HEAD.map((key, i) => [key, row[i]])))),
  ],
  ['xlsx', () => xlsx({ data: table })],
  ['parquet', () => parquet(table)],
])('in %s, both sentences of a row get its other cells, as written', async (ending, write) => {
  const corpus = await corpusIn({ [`a.${ending}`]: await write() });
  expect(columnsIn(corpus)).toEqual(rows.flatMap((row) => [columnsOfRow(row), columnsOfRow(row)]));
});

test('they are no part of a corpus’s identity, or of the sentences that scores are compared on', async () => {
  const [kept, dropped, bare] = await Promise.all([
    corpusIn({ 'a.csv': csv(table) }),
    corpusIn({ 'a.csv': csv(table) }, { dropColumns: true }),
    corpusIn({ 'a.csv': csv(table.map((row) => row.slice(0, 2))) }),
  ]);
  expect(dropped).toStrictEqual(bare);
  expect(corpusId(kept)).toBe(corpusId(bare));
  const scored = (corpus) => withPartners(chooseGroups(corpus, 'test', 100));
  expect(scored(kept)).toStrictEqual(scored(bare));
});

test('cells stay with their sentences when two tables are lined up by a key', async () => {
  const side = (index, order) =>
    csv([
      ['id', 'text', 'words'],
      ...order.map((row) => [`n${row}`, pairs[row][index], `${index}-${row}`]),
    ]);
  const { sentences } = await corpusIn({
    'formal.csv': side(0, range(60)),
    'informal.csv': side(1, range(60).toReversed()),
  });
  expect(sentences).toHaveLength(120);
  for (const { text, style, group, columns } of sentences) {
    expect([text, columns.words]).toEqual([pairs[group][style], `${style}-${group}`]);
  }
});

test('every column gets a name of its own, and those in use are not repeated', async () => {
  const head = ['text', 'label', 'split', 'n', 'n', '', '__proto__', 'empty'];
  const body = labelled(pairs).map((row) => [...row, 'train', 1, 2, 3, 4, '']);
  const [columns] = columnsIn(await corpusIn({ 'a.csv': csv([head, ...body]) }));
  expect(columns).toEqual({
    n: '1',
    'n (column 5)': '2',
    'column 6': '3',
    '__proto__ (column 7)': '4',
  });
});

test('documents and columns past the fiftieth are not kept, and a note names them', async () => {
  const head = ['text', 'label', 'url', ...range(51).map((i) => `x${i}`)];
  const body = labelled(pairs).map((row) => [
    ...row,
    `https://a.example/${'a'.repeat(100)}`,
    ...range(51),
  ]);
  const reading = await read({ 'a.csv': csv([head, ...body]) });
  expect(Object.keys(columnsIn(reading.corpus)[0])).toEqual(head.slice(3, -1));
  expect(said(reading)).toContain('no room for "url" and "x50"');
});

test('a run file holds them with its corpus, and neither names nor cells without it', async () => {
  const corpus = await corpusIn({ 'a.csv': csv(table) });
  const sample = chooseSample(corpus);
  for (const { text, columns } of sample) {
    expect(columns).toEqual(columnsOfRow(rows.find((row) => row.includes(text))));
  }
  const saved = { ...(await tinyRun({ corpus })), history: { sample, frames: [], losses: [] } };
  expect(readRunFile(writeRunFile(saved), 'run')).toEqual(saved);

  const tells = (zip) =>
    Object.values(unzipSync(zip)).some((bytes) => /town|Leeds/.test(strFromU8(bytes)));
  const discreet = writeRunFile(saved, { withCorpus: false });
  expect([tells(writeRunFile(saved)), tells(discreet)]).toEqual([true, false]);
  expect(withSample(readRunFile(discreet, 'run').history, corpus).sample).toEqual(sample);
});
