/** One parallel corpus in every format and shape. Small files give the least to go by, so each has three sizes. */
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import {
  aligned,
  numbered,
  column,
  contentsOf,
  corpusIn,
  csv,
  jsonLines,
  lines,
  paired,
  pairsOf,
  tsv,
} from './samples.ts';
import { parquet, tar, tmx, xlsx, zip } from './writers.ts';

const HEAD = ['formal', 'informal'];
const SIDES = ['source', 'target'];
const json = (value) => JSON.stringify(value, null, 2);
const records = (rows, names = HEAD) =>
  rows.map((row) => Object.fromEntries(row.map((cell, i) => [names[i], cell])));
const keyed = (cells, prefix = '') =>
  Object.fromEntries(cells.map((cell, i) => [prefix + i, cell]));

/** Each gives the files for some pairs, and the styles' names if they are not formal and informal. */
const PAIRED = {
  'two files': [aligned],
  'files named by extension': [(p) => aligned(p, ['data.formal', 'data.informal'])],
  'files in a folder a style': [(p) => aligned(p, ['c/formal/all.txt', 'c/informal/all.txt'])],
  'files with unfamiliar names': [
    (p) => aligned(p, ['my_posh.txt', 'my_matey.txt']),
    ['posh', 'matey'],
  ],
  'files named in Chinese': [(p) => aligned(p, ['正式.txt', '口语.txt']), ['正式', '口语']],
  'src and tgt': [(p) => aligned(p, ['train.src', 'train.tgt']), ['src', 'tgt']],
  'sentences in files called .csv': [(p) => aligned(p, ['formal.csv', 'informal.csv'])],
  'two CSV files of one column': [
    (p) =>
      Object.fromEntries(
        HEAD.map((s, i) => [`${s}.csv`, csv([['text'], ...p.map((row) => [row[i]])])]),
      ),
  ],
  'two CSV files with ids': [
    (p) =>
      Object.fromEntries(
        HEAD.map((s, i) => [
          `${s}.csv`,
          csv([['id', 'text'], ...numbered(p.map((row) => [row[i]]))]),
        ]),
      ),
  ],
  'two files named only by their headers': [
    (p) => ({
      'a.csv': csv([['formal'], ...p.map(([a]) => [a])]),
      'b.csv': csv([['informal'], ...p.map(([, b]) => [b])]),
    }),
  ],
  'files among their paperwork': [
    (p) => ({
      ...aligned(p),
      'README.md': '# Corpus\n\nHello, there.',
      LICENSE: 'MIT',
      'notes.txt': 'Made in May.',
      'ids.txt': lines(p.map((_, i) => i)),
      'logo.png': Uint8Array.from({ length: 99 }, (_, i) => i % 7),
    }),
  ],
  TSV: [(p) => ({ 'a.tsv': tsv([HEAD, ...p]) })],
  'TSV without a header': [(p) => ({ 'a.tsv': tsv(p) }), SIDES],
  'TSV called .csv': [(p) => ({ 'a.csv': tsv([HEAD, ...p]) })],
  'TSV as a spreadsheet quotes it': [
    (p) => ({
      'a.tsv': tsv([
        HEAD,
        ...p.map((row) => row.map((c) => (c.includes('"') ? `"${c.replaceAll('"', '""')}"` : c))),
      ]),
    }),
  ],
  CSV: [(p) => ({ 'a.csv': csv([HEAD, ...p]) })],
  'CSV without a header': [(p) => ({ 'a.csv': csv(p) }), SIDES],
  'CSV without a header or an extension': [(p) => ({ a: csv(p) }), SIDES],
  'CSV called .json': [(p) => ({ 'a.json': csv([HEAD, ...p]) })],
  'CSV with unfamiliar names': [
    (p) => ({ 'a.csv': csv([['Lawyer', 'Teenager'], ...p]) }),
    ['Lawyer', 'Teenager'],
  ],
  'CSV with names that end like a note': [
    (p) => ({ 'a.csv': csv([['Legal language', 'Plain language'], ...p]) }),
    ['Legal language', 'Plain language'],
  ],
  'CSV with one such name': [
    (p) => ({ 'a.csv': csv([['Original', 'Plain language'], ...p]) }),
    ['Original', 'Plain language'],
  ],
  'CSV with one name twice': [
    (p) => ({ 'a.csv': csv([['text', 'text'], ...p]) }),
    ['text 1', 'text 2'],
  ],
  'CSV from pandas': [(p) => ({ 'a.csv': csv([['', ...HEAD], ...numbered(p)]) })],
  'TSV from R': [
    (p) => ({
      'a.tsv':
        csv([HEAD], { quotes: true, delimiter: '\t' }) +
        csv(numbered(p), { quotes: true, delimiter: '\t' }),
    }),
  ],
  'ids, scores, tags and attribution': [
    (p) => ({
      'a.csv': csv([
        ['id', ...HEAD, 'score', 'tags', 'source', 'added', 'annotator'],
        ...p.map((row, i) => [
          `s-${i}`,
          ...row,
          (i * 0.37) % 1,
          'news; short',
          `Collected by the Leeds archive, box ${i}`,
          '2024-05-01',
          'Ann Lee',
        ]),
      ]),
    }),
  ],
  'the same without a header': [
    (p) => ({
      'a.tsv': tsv(
        p.map((row, i) => [
          i,
          ...row,
          0.25 + i,
          `CC-BY 2.0 (France) Attribution: example.org #${i} (CM)`,
        ]),
      ),
    }),
    SIDES,
  ],
  'a row a sentence, paired by id': [
    (p) => ({
      'a.csv': csv([
        ['id', 'style', 'text'],
        ...p.flatMap((row, i) => row.map((text, s) => [i, HEAD[s], text])),
      ]),
    }),
  ],
  'the same, sorted by style': [
    (p) => ({
      'a.jsonl': jsonLines(
        HEAD.flatMap((style, s) =>
          p.map((row, i) => ({ text: row[s], style, group: i, split: 'train' })),
        ),
      ),
    }),
  ],
  bars: [(p) => ({ 'a.txt': tsv(p, ' ||| ') }), SIDES],
  'bars with a score': [
    (p) => ({
      'a.txt': tsv(
        p.map((row) => [...row, '0.93']),
        '|||',
      ),
    }),
    SIDES,
  ],
  'a Markdown table': [
    (p) => ({
      pasted: lines([HEAD, ['---', ':---'], ...p].map((row) => `| ${row.join(' | ')} |`)),
    }),
  ],
  'JSON records': [(p) => ({ 'a.json': json(records(p)) })],
  'JSON called .txt': [(p) => ({ 'a.txt': JSON.stringify(records(p)) })],
  'JSON records under a key': [
    (p) => ({
      'a.json': json({ version: 2, authors: ['A. B.'], meta: { by: 'us' }, data: records(p) }),
    }),
  ],
  'JSON records by id': [(p) => ({ 'a.json': json(keyed(records(p), 'pair-')) })],
  'JSON lists of two': [(p) => ({ 'a.json': json(p) }), SIDES],
  'JSON with a list a style': [
    (p) => ({ 'a.json': json({ formal: column(p, 0), informal: column(p, 1) }) }),
  ],
  'JSON with its styles apart': [(p) => ({ 'a.json': json({ styles: HEAD, pairs: p }) })],
  'JSON from source to target': [(p) => ({ 'a.json': json(Object.fromEntries(p)) }), SIDES],
  'JSON columns from pandas': [
    (p) => ({ 'a.json': json({ formal: keyed(column(p, 0)), informal: keyed(column(p, 1)) }) }),
  ],
  'JSON columns by id': [
    (p) => ({
      'a.json': json({ formal: keyed(column(p, 0), 's'), informal: keyed(column(p, 1), 's') }),
    }),
  ],
  'JSON split from pandas': [
    (p) => ({ 'a.json': json({ columns: HEAD, index: p.map((_, i) => i), data: p }) }),
  ],
  'JSON as jq prints it': [(p) => ({ 'a.json': lines(records(p).map(json)) })],
  'JSON Lines': [(p) => ({ 'a.jsonl': jsonLines(records(p)) })],
  'JSON Lines with commas, gaps and NaN': [
    (p) => ({ 'a.jsonl': jsonLines(records(p)).replaceAll('}\n', ', "score": NaN},\n\n') }),
  ],
  'JSON Lines of lists': [(p) => ({ 'a.jsonl': jsonLines(p) }), SIDES],
  'JSON Lines of translations': [
    (p) => ({ 'a.jsonl': jsonLines(records(p).map((translation, id) => ({ id, translation }))) }),
  ],
  'JSON Lines with embeddings and tokens': [
    (p) => ({
      'a.jsonl': jsonLines(
        records(p).map((r) => ({
          ...r,
          vector: Array(1536).fill(0.5),
          tokens: r.formal.split(' '),
        })),
      ),
    }),
  ],
  'JSON Lines of chats': [
    (p) => ({
      'a.jsonl': jsonLines(
        p.map(([a, b]) => ({
          messages: [
            { role: 'system', content: 'Rewrite this in a casual way.' },
            { role: 'user', content: a },
            { role: 'assistant', content: b },
          ],
        })),
      ),
    }),
    ['user', 'assistant'],
  ],
  'JSON Lines of instructions': [
    (p) => ({
      'a.jsonl': jsonLines(
        p.map(([input, output]) => ({ instruction: 'Make it casual.', input, output })),
      ),
    }),
    ['input', 'output'],
  ],
  xlsx: [async (p) => ({ 'a.xlsx': await xlsx({ Sheet1: [HEAD, ...p] }) })],
  'xlsx with a title, a margin and notes': [
    async (p) => ({
      'a.bin': await xlsx({
        Notes: [['Made in May.']],
        Data: [
          ['', 'Our corpus'],
          [''],
          ['', 'No.', ...HEAD],
          ...numbered(p).map((row) => ['', ...row]),
        ],
      }),
    }),
  ],
  'xlsx with a sheet a style': [
    async (p) => ({
      'a.xlsx': await xlsx({ formal: p.map(([a]) => [a]), informal: p.map(([, b]) => [b]) }),
    }),
  ],
  Parquet: [(p) => ({ 'a.dat': parquet([['id', ...HEAD], ...numbered(p)]) })],
  'Parquet of translations': [
    (p) => ({
      'train-00000-of-00001.parquet': parquet([['translation'], ...records(p).map((r) => [r])]),
    }),
  ],
  TMX: [(p) => ({ 'a.xml': tmx([HEAD, ...p]) })],
  'TMX with markup and notes': [
    (p) => ({
      'a.tmx': tmx([HEAD, ...p]).replaceAll(
        '<seg>',
        '<note>Checked.</note><seg><bpt i="1">&lt;b&gt;</bpt>',
      ),
    }),
  ],
  gzip: [(p) => ({ 'a.tsv.gz': gzipSync(tsv([HEAD, ...p])) })],
  'a tarball': [
    (p) => ({ 'a.tgz': gzipSync(tar(aligned(p, ['./c/formal.txt', './c/informal.txt']))) }),
  ],
  'a zip from a Mac': [
    (p) => ({
      'a.zip': zip({
        ...aligned(p, ['c/formal.txt', 'c/informal.txt']),
        'c/.DS_Store': 'Bud1',
        '__MACOSX/c/._formal.txt': 'x',
      }),
    }),
  ],
  'a zip a style': [
    (p) => ({
      'formal.zip': zip({ 'all.txt': lines(column(p, 0)) }),
      'informal.zip': zip({ 'all.txt': lines(column(p, 1)) }),
    }),
  ],
  'a workbook in a zip': [
    async (p) => ({ 'a.zip': zip({ 'b.xlsx': await xlsx({ Sheet1: [HEAD, ...p] }) }) }),
  ],
};

describe.each([4, 20, 80])('%i pairs', (size) => {
  const pairs = pairsOf(size);
  test.each(Object.entries(PAIRED))('in %s', async (_, [write, styles]) => {
    expect(contentsOf(await corpusIn(await write(pairs)))).toEqual(paired(pairs, styles));
  });
});
