/** One corpus without pairs in every format and shape, at three sizes. */
import { describe, expect, test } from 'vitest';
import {
  aligned,
  column,
  contentsOf,
  corpusIn,
  csv,
  jsonLines,
  labelled,
  lines,
  numbered,
  pairsOf,
  tsv,
  unpaired,
} from './samples.ts';
import { parquet } from './writers.ts';

const HEAD = ['formal', 'informal'];
const ofStyle = (rows, style) =>
  column(
    rows.filter((row) => row[1] === style),
    0,
  );
const relabelled = (rows, names) => rows.map(([text, style]) => [text, names[HEAD.indexOf(style)]]);

/** Each gives the files for rows of a text and its label. */
const LABELLED = {
  'text and label': [(r) => ({ 'a.csv': csv([['text', 'label'], ...r]) })],
  'label and text, without a header': [(r) => ({ 'a.tsv': tsv(r.map((row) => row.toReversed())) })],
  'numbers without a header': [(r) => ({ 'a.csv': csv(r) }), ['0', '1']],
  'ids and numbers without a header': [(r) => ({ 'a.tsv': tsv(numbered(r)) }), ['0', '1']],
  'names in Chinese': [(r) => ({ 'a.csv': csv([['文本', '标签'], ...r]) }), ['正式', '口语']],
  'names in German': [
    (r) => ({ 'a.csv': csv([['Satz', 'Stil'], ...r], { delimiter: ';' }) }),
    ['steif', 'locker'],
  ],
  'authors as labels': [
    (r) => ({ 'a.csv': csv([['id', 'text', 'author'], ...r.map((row, i) => [`id${i}`, ...row])]) }),
    ['Jane Austen', 'H. G. Wells'],
  ],
  'a label beside other columns': [
    (r) => ({
      'a.csv': csv([
        ['id', 'sentence', 'style', 'score', 'url', 'author'],
        ...r.map((row, i) => [i, ...row, i / 7, `https://example.org/${i}`, `user${i % 3}`]),
      ]),
    }),
  ],
  'a label beside cleaned text': [
    (r) => ({
      'a.csv': csv([
        ['text', 'label', 'clean_text'],
        ...r.map((row) => [...row, row[0].toLowerCase()]),
      ]),
    }),
  ],
  'a label as a number and a name': [
    (r) => ({
      'a.jsonl': jsonLines(r.map(([text, name], i) => ({ text, label: i % 2, label_text: name }))),
    }),
  ],
  'true and false': [
    (r) => ({ 'a.jsonl': jsonLines(r.map(([text, is]) => ({ text, is_formal: is === 'true' }))) }),
    ['true', 'false'],
  ],
  'long labels': [
    (r) => ({ 'a.csv': csv([['text', 'style'], ...r]) }),
    ['as a judge would say it', 'as a friend would say it'],
  ],
  'a label beside an unrelated title': [
    (r) => ({
      'a.csv': csv([
        ['Class Index', 'Title', 'Description'],
        ...r.map(([text, label], i) => [label, `news from town number ${(i * 37) % 80}`, text]),
      ]),
    }),
    ['1', '2'],
    80,
  ],
  'a table of labels': [
    (r) => ({
      'x.txt': lines(column(r, 0)),
      'y.csv': csv([['id', 'label'], ...numbered(r.map(([, label]) => [label]))]),
    }),
  ],
  'a file of labels': [(r) => aligned(r, ['sentences.txt', 'labels.txt'])],
  'a file of numbers': [(r) => aligned(r, ['q.txt', 's.txt']), ['0', '1']],
  'a file of unfamiliar labels': [(r) => aligned(r, ['x.txt', 'y.txt']), ['posh', 'matey']],
  'a list a label in JSON': [
    (r) => ({
      'a.json': JSON.stringify(HEAD.map((style) => ({ style, sentences: ofStyle(r, style) }))),
    }),
  ],
  'a file a style': [
    (r) => ({ 'pos.txt': lines(ofStyle(r, 'pos')), 'neg.txt': lines(ofStyle(r, 'neg')) }),
    ['pos', 'neg'],
  ],
  'a table a style': [
    (r) =>
      Object.fromEntries(
        ['ann', 'bob'].map((s) => [
          `${s}.csv`,
          csv([['chapter', 'text'], ...ofStyle(r, s).map((text, i) => [1 + (i % 2), text])]),
        ]),
      ),
    ['ann', 'bob'],
    15,
  ],
  'a file a sentence': [
    (r) => Object.fromEntries(r.map(([text, style], i) => [`c/${style}/${i >> 1}.txt`, text])),
  ],
  'classes that Parquet names': [
    (r) => ({
      'a.parquet': parquet([['text', 'label'], ...r.map(([text], i) => [text, i % 2])], {
        kvMetadata: [
          {
            key: 'huggingface',
            value: JSON.stringify({ info: { features: { label: { names: HEAD } } } }),
          },
        ],
      }),
    }),
  ],
};

describe.each([4, 20, 80])('%i sentences', (size) => {
  const fitting = Object.entries(LABELLED).filter(([, [, , least = 0]]) => size >= least);
  test.each(fitting)('in %s', async (_, [write, styles = HEAD]) => {
    const rows = relabelled(labelled(pairsOf(size)), styles);
    expect(contentsOf(await corpusIn(write(rows)))).toEqual(unpaired(rows));
  });
});
