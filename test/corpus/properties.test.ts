/** Random corpora written in each format and read back, and random damage done to such files. */
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkCorpus } from '../../src/corpus/check/check.ts';
import { defaultLimits } from '../../src/methods/default-limits.ts';
import {
  bytesOf,
  column,
  contentsOf,
  corpusIn,
  csv,
  jsonLines,
  lines,
  paired,
  pairsOf,
  read,
  tsv,
  unpaired,
} from './samples.ts';
import { parquet, tar, tmx, xlsx, zip } from './writers.ts';

/** FUZZ_RUNS=5000 makes a longer search. */
const RUNS = { seed: 4, numRuns: Number(process.env.FUZZ_RUNS ?? 25) };
const HEAD = ['formal', 'informal'];

const WORDS =
  `cat tea went slowly under 42 3.5 café naïve don't "so" "open a,b well, this; (aside) <s> <unk> & constructor __proto__ null 你好 世界 안녕 مرحبا 😀 C:\\dir | {x} [y] #tag =1`.split(
    ' ',
  );
const sentence = fc
  .array(fc.constantFrom(...WORDS), { minLength: 3, maxLength: 9 })
  .map((words) => `so ${words.join(' ')}`);
/** The two sides share words, as paraphrases do. One cell in ten is blank. */
const pair = fc
  .tuple(sentence, fc.constantFrom(...WORDS), fc.nat(19))
  .map(([text, word, blank]) =>
    [`${text}.`, `${word} ${text}`].map((cell, i) => (blank === i ? '' : cell)),
  );
const corpus = fc.array(pair, { maxLength: 60 }).map((rows) => [...pairsOf(3), ...rows]);

const records = ([names, ...rows]) =>
  rows.map((row) => Object.fromEntries(row.map((cell, i) => [names[i], cell])));
const WRITERS = {
  CSV: (rows) => ({ a: csv(rows) }),
  'CSV with semicolons': (rows) => ({ a: csv(rows, { delimiter: ';' }) }),
  TSV: (rows) => ({ a: tsv(rows) }),
  bars: (rows) => ({ a: tsv(rows, ' ||| ') }),
  JSON: (rows) => ({ a: JSON.stringify(records(rows), null, 1) }),
  'JSON Lines': (rows) => ({ a: jsonLines(records(rows)) }),
  xlsx: async (rows) => ({ a: await xlsx({ Sheet1: rows }) }),
  Parquet: (rows) => ({ a: parquet(rows) }),
  TMX: (rows) => ({ a: tmx(rows) }),
  files: ([names, ...rows]) =>
    Object.fromEntries(names.map((name, i) => [name, lines(column(rows, i))])),
  zip: (rows) => ({ a: zip(WRITERS.files(rows), { mtime: '2020-01-01' }) }),
  tar: (rows) => ({ a: tar(WRITERS.files(rows)) }),
  gzip: (rows) => ({ a: gzipSync(csv(rows)) }),
};

test.each(Object.entries(WRITERS))('any pairs come back from %s', (_, write) =>
  fc.assert(
    fc.asyncProperty(corpus, async (rows) => {
      expect(contentsOf(await corpusIn(await write([HEAD, ...rows])))).toEqual(paired(rows));
    }),
    RUNS,
  ),
);

const labelledRows = fc
  .array(fc.tuple(sentence, fc.constantFrom('calm', 'very cross', 'constructor', '正式')), {
    minLength: 4,
    maxLength: 60,
  })
  .map((rows) => [['It is fine.', 'calm'], ['It is not!', 'very cross'], ...rows]);

test.each(Object.entries(WRITERS).filter(([name]) => name !== 'TMX'))(
  'any labelled sentences come back from %s',
  (_, write) =>
    fc.assert(
      fc.asyncProperty(labelledRows, async (rows) => {
        expect(contentsOf(await corpusIn(await write([['text', 'label'], ...rows])))).toEqual(
          unpaired(rows),
        );
      }),
      RUNS,
    ),
);

const SCRAPS = [
  '"',
  ',',
  ';',
  '\t',
  '\n',
  '\r',
  '\n\n',
  '|||',
  '{',
  '}',
  '[',
  ']',
  '<',
  '\\',
  '\0',
  '\ufeff',
  'null',
  '"a":',
  '. ',
];
const damage = fc.array(
  fc.record({
    where: fc.nat(9999),
    lost: fc.oneof(fc.nat(3), fc.nat(2000)),
    put: fc.oneof(fc.constantFrom(...SCRAPS).map(bytesOf), fc.uint8Array({ maxLength: 4 })),
  }),
  { minLength: 1, maxLength: 5 },
);

function damaged(whole, wounds) {
  return wounds.reduce((bytes, { where, lost, put }) => {
    const at = Math.floor((bytes.length * where) / 10_000);
    return Buffer.concat([bytes.subarray(0, at), put, bytes.subarray(at + lost)]);
  }, bytesOf(whole));
}

async function expectCorpusOrCause(files) {
  const { corpus: found, problem } = await read(files);
  if (problem) return void expect(problem.message).toMatch(/.\.$/);
  expect(found.sentences.filter(({ text, style }) => !text || !found.styles[style])).toEqual([]);
  expect(checkCorpus(found, defaultLimits(found)).sentences).toBe(found.sentences.length);
}

test.each(Object.entries(WRITERS))('damaged %s gives a corpus or a cause', async (_, write) => {
  const [[path, whole], ...others] = Object.entries(await write([HEAD, ...pairsOf(8)]));
  const property = fc.asyncProperty(damage, (wounds) =>
    expectCorpusOrCause({ [path]: damaged(whole, wounds), ...Object.fromEntries(others) }),
  );
  await fc.assert(property, RUNS);
});

test('any JSON, and any scraps under any names, give a corpus or a cause', () => {
  const name = fc.array(
    fc.constantFrom('formal', 'train', 'ref', 'src', 'tgt', 'labels', '0', '.', '/', '_', '.csv'),
    { minLength: 1, maxLength: 4 },
  );
  const scraps = fc.array(fc.constantFrom(...SCRAPS, ...WORDS, 'text', 'label', ' '), {
    size: 'medium',
  });
  const contents = fc.oneof(
    fc.json(),
    scraps.map((all) => all.join('')),
  );
  const files = fc.dictionary(
    name.map((all) => all.join('').replace(/\/+(?=\/|$)|^\/+/g, '_')),
    contents,
    { maxKeys: 4 },
  );
  return fc.assert(fc.asyncProperty(files, expectCorpusOrCause), {
    ...RUNS,
    numRuns: 10 * RUNS.numRuns,
  });
});
