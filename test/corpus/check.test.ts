import { expect, test } from 'vitest';
import { adviceOn } from '../../src/corpus/check/advice.ts';
import { checkCorpus } from '../../src/corpus/check/check.ts';
import { defaultLimits } from '../../src/methods/default-limits.ts';
import { WordClassifier } from '../../src/corpus/check/classifier.ts';
import { corpusIn, csv, labelled, pairsOf, said, tsv } from './samples.ts';

const HEAD = ['formal', 'informal'];
const pairs = pairsOf(400);
const others = pairsOf(400, 2);

async function checked(files, corrections = {}) {
  const corpus = await corpusIn(files, corrections);
  const check = checkCorpus(corpus, defaultLimits(corpus));
  return { check, advice: said({ notes: adviceOn(check) }) };
}
const ofPairs = (rows) => checked({ 'a.tsv': tsv([HEAD, ...rows]) });

test('a sound corpus gets its figures and no advice', async () => {
  const { check, advice } = await ofPairs(pairs);
  expect(check).toMatchObject({
    sentences: 800,
    groups: 400,
    duplicates: 0,
    overlap: 0,
    unknown: 0,
  });
  expect(check.styles[0].sentences).toEqual({ train: 320, valid: 40, test: 40 });
  expect(check.classifier).toMatchObject({ accuracy: 1, chance: 0.5, examples: 80 });
  expect(check.styles[1].giveaways.map(({ word }) => word)).toContain('ugh');
  expect(advice).toBe('');
});

test("the classifier's likelihoods are those of the textbook example", () => {
  // Manning, Raghavan and Schütze, Introduction to Information Retrieval, example 13.1.
  const texts = [
    'Chinese Beijing Chinese',
    'Chinese Chinese Shanghai',
    'Chinese Macao',
    'Tokyo Japan Chinese',
  ];
  const model = new WordClassifier(
    texts.map((text, i) => ({ words: text.split(' '), style: Number(i === 3) })),
    2,
  );
  const [china, other] = model.logLikelihoods('Chinese Chinese Chinese Tokyo Japan'.split(' '));
  expect(Math.exp(china)).toBeCloseTo((3 / 7) ** 3 / 14 ** 2, 10);
  expect(Math.exp(other)).toBeCloseTo((2 / 9) ** 5, 10);
});

test('duplicates, identical pairs and overlap are counted, and overlap can be dropped', async () => {
  const training = [...pairs.slice(0, 50), pairs[0], pairs[1], ['Same here.', 'Same here.']];
  const files = {
    'train.tsv': tsv([HEAD, ...training]),
    'dev.tsv': tsv(pairs.slice(50, 60)),
    'test.tsv': tsv(pairs.slice(47, 49)),
  };
  const { check, advice } = await checked(files);
  expect(check).toMatchObject({ duplicates: 8, identicalGroups: 1, overlap: 4 });
  expect(advice).toContain('Training also has 4');
  expect((await checked(files, { dropOverlap: true })).check).toMatchObject({
    overlap: 0,
    groups: 63,
  });
});

test.each([
  ['little style', pairs.map(([text], row) => [text, others[row][0]]), 'little style to learn'],
  ['a full stop', pairs.map(([text]) => [text, text.slice(0, -1)]), 'artefact'],
  ['case', pairs.map(([text]) => [text, text.toLowerCase()]), 'artefact'],
  ['markup', pairs.map(([a, b]) => [a, `${b} <br>`]), 'hold HTML'],
  ['long sentences', pairs.map(([a, b]) => [a.repeat(12), b]), 'not trained on'],
  ['few sentences', pairs.slice(0, 20), 'With 40 sentences'],
])('it warns of %s', async (_, rows, words) => {
  expect((await ofPairs(rows)).advice).toContain(words);
});

test('it warns of unbalanced styles', async () => {
  const rows = labelled(pairs).filter(([, style], row) => style === 'formal' || row < 60);
  expect((await checked({ 'a.csv': csv([['text', 'label'], ...rows]) })).advice).toContain(
    'unbalanced',
  );
});
