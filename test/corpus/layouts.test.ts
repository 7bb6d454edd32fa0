/** Several files as one corpus: styles, pairs, references and splits, from names and from the text. */
import { describe, expect, test } from 'vitest';
import { parallelGroups } from '../../src/corpus/corpus.ts';
import { groupBy } from '../../src/support/arrays.ts';
import {
  column,
  contentsOf,
  corpusIn,
  csv,
  jsonLines,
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
import { xlsx } from './writers.ts';

const HEAD = ['formal', 'informal'];
const side = (rows, index) => lines(column(rows, index));
const within = (corpus, split) =>
  contentsOf({ ...corpus, sentences: corpus.sentences.filter((s) => s.split === split) });
const records = (rows) => rows.map(([formal, informal]) => ({ formal, informal }));

describe('splits that are named', () => {
  const all = pairsOf(21);
  const parts = { train: all.slice(0, 12), dev: all.slice(12, 17), test: all.slice(17) };
  const each = (write) =>
    Object.assign({}, ...Object.entries(parts).map(([split, rows]) => write(split, rows)));
  const asFiles = (name) =>
    each((split, rows) => ({
      [name(split, 'formal')]: side(rows, 0),
      [name(split, 'informal')]: side(rows, 1),
    }));
  const capital = (word) => word[0].toUpperCase() + word.slice(1);

  test.each(
    Object.entries({
      'train.formal.txt': () => asFiles((split, style) => `${split}.${style}.txt`),
      'my_formal_TRAIN_v2.txt': () =>
        asFiles((split, style) => `my_${style}_${split.toUpperCase()}_v2.txt`),
      'formalTrain.txt': () => asFiles((split, style) => `${style}${capital(split)}.txt`),
      'train/formal': () => asFiles((split, style) => `c/${split}/${style}`),
      'formal/train.txt': () => asFiles((split, style) => `test/${style}/${split}.txt`),
      'train.tsv': () =>
        each((split, rows) => ({
          [`${split}.tsv`]: tsv(split === 'train' ? [HEAD, ...rows] : rows),
        })),
      'columns in another order': () =>
        each((split, rows) => ({
          [`${split}.csv`]: csv(
            [HEAD, ...rows].map((row) => (split === 'test' ? row.toReversed() : row)),
          ),
        })),
      'a column': () => ({
        'a.csv': csv([
          ['Set', ...HEAD],
          ...Object.entries(parts).flatMap(([split, rows]) =>
            rows.map((row) => [capital(split), ...row]),
          ),
        ]),
      }),
      'keys of records': () => ({
        'a.json': JSON.stringify(each((split, rows) => ({ [split]: records(rows) }))),
      }),
      'keys of lists': () => ({
        'a.json': JSON.stringify(
          each((split, rows) => ({
            [split]: { formal: column(rows, 0), informal: column(rows, 1) },
          })),
        ),
      }),
      sheets: async () => ({
        'a.xlsx': await xlsx(each((split, rows) => ({ [split]: [HEAD, ...rows] }))),
      }),
    }),
  )('by %s', async (_, write) => {
    const corpus = await corpusIn(await write());
    expect(['train', 'valid', 'test'].map((split) => within(corpus, split))).toEqual(
      Object.values(parts).map((rows) => paired(rows)),
    );
  });

  test('each file of labels finds its own sentences', async () => {
    const corpus = await corpusIn(
      each((split, rows) => ({
        [`${split}.txt`]: side(labelled(rows), 0),
        [`${split}.labels`]: side(labelled(rows), 1),
      })),
    );
    expect(within(corpus, 'valid')).toEqual(unpaired(labelled(parts.dev)));
  });

  test('that call a style by two names are pointed out', async () => {
    const reading = await read({
      'train.csv': csv([HEAD, ...parts.train]),
      'test.csv': csv([['src', 'tgt'], ...parts.test]),
    });
    expect(said(reading)).toContain('No training sentence is in "src" and "tgt"');
  });

  test('are not styles', async () => {
    expect(await problemIn(each((split, rows) => ({ [`${split}.txt`]: side(rows, 0) })))).toContain(
      'only one style',
    );
  });
});

describe('our own splits', () => {
  const pairs = pairsOf(300);

  test('keep groups and duplicates together', async () => {
    const echoes = pairs
      .slice(0, 100)
      .map(([formal], row) => [formal.toUpperCase(), `other words ${row}`]);
    const { sentences } = await corpusIn({ 'a.tsv': tsv([HEAD, ...pairs, ...echoes]) });
    for (const keyOf of [(s) => s.group, (s) => s.text.toLowerCase()]) {
      const spread = [...groupBy(sentences, keyOf).values()].filter((all) =>
        all.some((s) => s.split !== all[0].split),
      );
      expect(spread).toEqual([]);
    }
    expect(
      ['valid', 'test'].map((split) => sentences.filter((s) => s.split === split).length),
    ).toEqual([80, 80]);
  });

  test('do not depend on the format or the order', async () => {
    const one = await corpusIn({ 'a.tsv': tsv([HEAD, ...pairs]) });
    const other = await corpusIn({ 'a.jsonl': jsonLines(records(pairs.toReversed())) });
    expect(within(other, 'test')).toEqual(within(one, 'test'));
  });

  test('take a missing one from training, never from the test set', async () => {
    for (const name of ['train', 'dev']) {
      const corpus = await corpusIn({
        [`${name}.tsv`]: tsv([HEAD, ...pairs.slice(0, 100)]),
        'test.tsv': tsv([HEAD, ...pairs.slice(100)]),
      });
      expect(['train', 'valid', 'test'].map((split) => within(corpus, split).length)).toEqual([
        90, 10, 200,
      ]);
    }
  });
});

describe.each([5, 70])('references for %i sentences', (size) => {
  const rows = pairsOf(size).map(([formal, informal]) => [
    informal,
    formal,
    `Dear all: ${formal}`,
    `${formal} Regards.`,
  ]);
  const asFiles = (...names) =>
    Object.fromEntries(names.map((name, index) => [name, side(rows, index)]));
  const STYLES = ['informal', 'formal', 'formal', 'formal'];

  test.each([
    [asFiles('informal', 'formal.ref0', 'formal.ref1', 'formal.ref2')],
    [asFiles('informal.txt', 'formal.txt', 'formal.ref1.txt', 'formal.ref2.txt')],
    [asFiles('informal.txt', 'formal1.txt', 'formal2.txt', 'formal3.txt')],
    [asFiles('test.informal', 'test.formal', 'test.formal.1', 'test.formal.2')],
    [
      asFiles('test.src', 'test.ref0', 'test.ref1', 'test.ref2'),
      ['src', ...Array(3).fill('reference')],
    ],
    [{ 'a.csv': csv([['informal', 'formal1', 'formal2', 'formal3'], ...rows]) }],
    [{ 'a.csv': csv([['informal', 'formal', 'ref1', 'ref2'], ...rows]) }],
    [{ 'a.jsonl': jsonLines(rows.map(([informal, ...formal]) => ({ informal, formal }))) }],
    [
      {
        'a.jsonl': jsonLines(
          rows.map(([informal, formal, ...references]) => ({ informal, formal, references })),
        ),
      },
    ],
    [
      { 'a.json': JSON.stringify(Object.fromEntries(rows.map(([key, ...rest]) => [key, rest]))) },
      ['source', ...Array(3).fill('target')],
    ],
    [asFiles('kjv.txt', 'web.txt', 'asv.txt', 'ylt.txt'), ['kjv', 'web', 'asv', 'ylt']],
  ])('layout %#', async (files, styles = STYLES) => {
    expect(contentsOf(await corpusIn(files))).toEqual(paired(rows, styles));
  });
});

test.each([3, 40])("GYAFC's layout, with %i lines a file", async (size) => {
  const pool = pairsOf(2000);
  const [files, expected] = [{}, { train: [], valid: [], test: [] }];
  for (const domain of ['Entertainment_Music', 'Family_Relationships']) {
    const put = (name, texts) => (files[`GYAFC_Corpus/${domain}/${name}`] = lines(texts));
    const training = pool.splice(0, 2 * size);
    HEAD.forEach((style, index) => put(`train/${style}`, column(training, index)));
    expected.train.push(...paired(training));
    for (const [folder, split] of [
      ['tune', 'valid'],
      ['test', 'test'],
    ]) {
      for (const [from, to] of [
        [0, 1],
        [1, 0],
      ]) {
        // Equally many each way, so that only the references show that the two are no pair.
        const rows = pool
          .splice(0, size)
          .map((pair) => [
            pair[from],
            ...[0, 1, 2, 3].map((n) => `${pair[to]} ${'!'.repeat(n + 1)}`),
          ]);
        put(`${folder}/${HEAD[from]}`, column(rows, 0));
        for (const n of [0, 1, 2, 3]) put(`${folder}/${HEAD[to]}.ref${n}`, column(rows, n + 1));
        expected[split].push(...paired(rows, [HEAD[from], ...Array(4).fill(HEAD[to])]));
      }
    }
  }
  const corpus = await corpusIn(files);
  for (const [split, groups] of Object.entries(expected))
    expect(within(corpus, split)).toEqual(groups.toSorted());
  expect(corpus.sentences.filter(({ reference }) => reference)).toHaveLength(32 * size);
});

test("the Wiki Neutrality Corpus's official layout", async () => {
  const pairs = pairsOf(12).with(1, ['"the so-called baker left', 'the baker left']);
  const pieces = (text) => text.toLowerCase().replace('baker', 'bak ##er');
  const write = (rows) =>
    tsv(
      rows.map((pair, id) => [
        1000 + id,
        ...pair.map(pieces),
        ...pair,
        'DET NOUN VERB PUNCT',
        'det nsubj ROOT punct',
      ]),
    );
  const corpus = await corpusIn({
    'WNC/biased.word.train': write(pairs.slice(0, 8)),
    'WNC/biased.word.dev': write(pairs.slice(8, 10)),
    'WNC/biased.word.test': write(pairs.slice(10)),
  });
  expect(contentsOf(corpus)).toEqual(paired(pairs, ['biased', 'neutral']));
  expect(within(corpus, 'valid')).toHaveLength(2);
});

describe('files that do not line up', () => {
  test.each([
    [6, 3],
    [200, 0],
    [200, 117],
    [200, 199],
  ])('of %i lines, lacking line index %i', async (size, lost) => {
    const pairs = pairsOf(size);
    const files = {
      'formal.txt': side(pairs, 0),
      'informal.txt': side(pairs.toSpliced(lost, 1), 1),
    };
    const { problem } = await read(files);
    expect(problem.message).toContain(
      `formal.txt has ${size} lines but informal.txt has ${size - 1}`,
    );
    expect(problem.message).toContain(`slip at line ${lost + 1},`);
    const { sentences } = await corpusIn(files, problem.remedy.corrections);
    expect(sentences.map(({ group }) => group)).toEqual(Array(2 * size - 1).fill(null));
  });

  test('are not excused by a blank line at the end', async () => {
    const pairs = pairsOf(8);
    const files = { formal: side(pairs, 0), informal: `${side(pairs.toSpliced(2, 1), 1)}\n` };
    expect(await problemIn(files)).toContain('slip at line 3');
  });

  test('are paired if the names say so and the text cannot', async () => {
    const rows = pairsOf(80).map((_, row) => [`thou art o${row} here`, `you are m${row} here`]);
    const files = { 'train.original': side(rows, 0), 'train.modern': side(rows, 1) };
    expect(contentsOf(await corpusIn(files))).toEqual(paired(rows, ['original', 'modern']));
    expect(await problemIn({ ...files, 'train.modern': side(rows.slice(1), 1) })).toContain(
      'has 79 lines',
    );
  });

  test('are caught when they slip and slip back', async () => {
    const pairs = pairsOf(200);
    const reading = await read({
      'formal.txt': side(pairs.toSpliced(150, 1), 0),
      'informal.txt': side(pairs.toSpliced(60, 1), 1),
    });
    expect(said(reading)).toMatch(/from about line 6[0-2] /);
  });

  test.each([
    [12, 12],
    [100, 100],
    [100, 60],
  ])('are not paired if unrelated: %i and %i lines', async (one, other) => {
    const reading = await read({
      'ann.txt': side(pairsOf(one, 1), 0),
      'bob.txt': side(pairsOf(other, 2), 1),
    });
    expect(parallelGroups(reading.corpus.sentences)).toEqual([]);
    expect(said(reading)).toContain('without pairs');
  });

  test('a file of labels must be as long as its sentences', async () => {
    const rows = labelled(pairsOf(10));
    expect(
      await problemIn({ 'a.txt': side(rows, 0), 'labels.txt': side(rows.slice(1), 1) }),
    ).toContain('labels.txt has 9 labels, but a.txt has 10');
  });
});

test('empty files in a folder of documents are counted, not refused', async () => {
  const rows = labelled(pairsOf(60));
  const files = Object.fromEntries(rows.map(([text, style], row) => [`${style}/${row}.txt`, text]));
  const { corpus, leftOut } = await read({ ...files, 'formal/98.txt': '', 'formal/99.txt': '\n' });
  expect(contentsOf(corpus)).toEqual(unpaired(rows));
  expect(leftOut).toMatchObject([{ reason: 'empty files', count: 2 }]);
});

describe('running prose', () => {
  const SENTENCES = [
    'Mr. Hale came home at six, as he had done for thirty years.',
    '“Is it you?” asked his wife, who did not look up from her book.',
    'It was.',
    'He hung his coat by the door of No. 4 and said that Dr. J. Watts had paid 3.50 for the clock!',
    'Nobody in the house believed a word of it.',
  ];
  const wrap = (text) => text.replace(/(.{1,70})( |$)/g, '$1\n');
  const OTHERS = [
    'Rain fell on St. Ives all week, and the boats stayed in the harbour.',
    'Why go out?',
    'No fish would be sold before Monday, whatever anyone might wish.',
    'So we slept.',
    'We slept very well.',
  ];
  const story = (sentences, lay) =>
    [sentences, sentences.toReversed()].map((part) => lay(part.join(' '))).join('\n');
  const book = (text) =>
    `The Project Gutenberg eBook of A Clock\n\nIt is for anyone to use. Enjoy it.\n\n*** START OF THE PROJECT GUTENBERG EBOOK A CLOCK ***\n\nProduced by volunteers.\n\nCHAPTER I.\n\n${text}\nEnd of Project Gutenberg's A Clock\n\n*** END OF THE PROJECT GUTENBERG EBOOK A CLOCK ***\n\nPlease read the licence.\n`;
  const once = [
    ...SENTENCES.map((text) => [text, 'hale']),
    ...OTHERS.map((text) => [text, 'ives']),
  ];

  test.each(
    Object.entries({
      'wrapped lines': (sentences) => story(sentences, wrap),
      'a paragraph a line': (sentences) => story(sentences, (text) => `${text}\n`),
      'one long line': (sentences) => story(sentences, String).replace('\n', ' '),
      'a Gutenberg book': (sentences) => book(story(sentences, wrap)).replaceAll('\n', '\r\n'),
    }),
  )('in %s', async (_, write) => {
    const corpus = await corpusIn({
      'hale/one.txt': write(SENTENCES),
      'ives/two.txt': write(OTHERS),
    });
    expect(contentsOf(corpus)).toEqual(unpaired([...once, ...once]));
  });

  test('in Chinese', async () => {
    const corpus = await corpusIn({
      'a.txt': '天亮了。他问：“你去吗？”我没有回答！雨还在下。\n',
      'b.txt': '走吧。不走。为什么？\n',
    });
    expect(corpus.sentences.map(({ text }) => text)).toEqual([
      '天亮了。',
      '他问：“你去吗？”',
      '我没有回答！',
      '雨还在下。',
      '走吧。',
      '不走。',
      '为什么？',
    ]);
  });

  test('is not made of a cell, or of a line that has a partner', async () => {
    const pairs = pairsOf(6).map((pair) => pair.map((text) => `${text} Yes. It is so. Truly.`));
    expect(contentsOf(await corpusIn({ 'a.tsv': tsv([HEAD, ...pairs]) }))).toEqual(paired(pairs));
    expect(
      contentsOf(await corpusIn({ formal: side(pairs, 0), informal: side(pairs, 1) })),
    ).toEqual(paired(pairs));
  });
});
