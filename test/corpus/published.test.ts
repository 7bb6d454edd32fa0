/** The papers' corpora as published, where a copy lies beside the checkout or UNBRAID_CORPORA names one. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { corpusIn, readCorpusFrom } from '../../src/engine/corpus.ts';
import { adviceOn } from '../../src/corpus/check/advice.ts';
import { checkCorpus } from '../../src/corpus/check/check.ts';
import { defaultLimits } from '../../src/methods/default-limits.ts';
import { parallelGroups, sentencesIn, SPLITS } from '../../src/corpus/corpus.ts';
import { readParaphrasePairs } from '../../src/corpus/paraphrases.ts';
import { said } from './samples.ts';

const FOLDER = process.env.UNBRAID_CORPORA ?? '../shared/corpora';
beforeEach(({ skip }) => skip(!existsSync(FOLDER), `there are no corpora in ${FOLDER}`));

const load = async (name) => corpusIn(await readCorpusFrom([join(FOLDER, name)]));
const groupsBySplit = (corpus) =>
  SPLITS.map((split) => parallelGroups(sentencesIn(corpus, split)).length);
const sizesOf = ({ styles }, sentences) =>
  styles.map((_, style) => sentences.filter((s) => s.style === style).length);

test('Shakespeare', async () => {
  const corpus = await load('shakespeare');
  expect(corpus.styles).toEqual(['original', 'modern']);
  expect(groupsBySplit(corpus)).toEqual([18_395, 1218, 1462]);
  expect(checkCorpus(corpus, defaultLimits(corpus)).identicalGroups).toBe(1158 + 63 + 100);
});

test('Headlines', async () => {
  const corpus = await load('headlines');
  expect(sizesOf(corpus, corpus.sentences)).toEqual([962, 1038]);
});

test('Wiki Neutrality, which has little style to learn', async () => {
  const corpus = await load('wnc');
  const [train, valid, heldOut] = groupsBySplit(corpus);
  expect([corpus.styles, train + valid, heldOut]).toEqual([
    ['biased', 'neutral'],
    18_150,
    1000 + 832,
  ]);
  expect(said({ notes: adviceOn(checkCorpus(corpus, defaultLimits(corpus))) })).toContain(
    'little style to learn',
  );
});

test('MRPC, whose quotation marks are text', async () => {
  const [train, valid, heldOut] = groupsBySplit(await load('mrpc'));
  expect([train + valid, heldOut]).toEqual([4076, 1725]);
  const path = join(FOLDER, 'mrpc/msr_paraphrase_train.txt');
  const pairs = await readParaphrasePairs(path, readFileSync(path));
  expect(pairs.filter(({ paraphrase }) => paraphrase)).toHaveLength(2753);
});

test('six novelists', async () => {
  const { styles, sentences } = await load('authors');
  expect(styles).toEqual(['austen', 'bronte', 'dickens', 'doyle', 'fitzgerald', 'wells']);
  expect(sentences.filter(({ text, group }) => group !== null || /gutenberg/i.test(text))).toEqual(
    [],
  );
  expect(sentences.map(({ text }) => text)).toContain('Mr. Bennet replied that he had not.');
});

test('Yelp, with its references in the opposite style', async () => {
  const corpus = await load('yelp');
  expect(sizesOf(corpus, sentencesIn(corpus, 'train'))).toEqual([50_278, 76_392]);
  expect(groupsBySplit(corpus)).toEqual([0, 0, 1000]);
  for (const [source, ...references] of parallelGroups(corpus.sentences)) {
    expect(references.map(({ style }) => style)).toEqual(Array(5).fill(1 - source.style));
  }
});
