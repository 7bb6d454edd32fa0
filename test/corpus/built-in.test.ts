import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { loadBuiltInCorpus } from '../../src/corpus/built-in.ts';
import { BUILT_IN_CORPUS_ID, SPLITS, sentencesIn } from '../../src/corpus/corpus.ts';

const corpus = await loadBuiltInCorpus();

test('the sentences behind the built-in id never change', () => {
  const rows = corpus.sentences.map((s) => [s.text, corpus.styles[s.style], s.group, s.split]);
  const checksum = createHash('sha256').update(JSON.stringify(rows)).digest('hex');
  expect([BUILT_IN_CORPUS_ID, checksum]).toEqual([
    'bible-1',
    '9b89effe7f2440093a82cf47063c9cb29349567568d4440c26cb93fbaddf07d5',
  ]);
  expect(SPLITS.map((split) => sentencesIn(corpus, split).length / 2)).toEqual([13886, 1348, 1050]);
});

test('no sentence is in two splits, whatever its case or marks', () => {
  const homes = new Map();
  for (const { text, split } of corpus.sentences) {
    const words = text.toLowerCase().replace(/[^a-z' ]/g, '');
    homes.set(words, new Set([...(homes.get(words) ?? []), split]));
  }
  expect([...homes].filter(([, splits]) => splits.size > 1)).toEqual([]);
});

test('typography gives neither edition away', () => {
  expect(corpus.sentences.filter(({ text }) => /[^a-z .,;:?!'-]|Yahweh/i.test(text))).toEqual([]);
});
