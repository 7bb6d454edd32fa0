import { expect, test } from 'vitest';
import { range } from '../../src/support/arrays.ts';
import { markingWords } from '../../src/text/marking-words.ts';

const texts = range(100).map((i) => `the ${i < 8 || i >= 95 ? 'Thou thou' : 'you'} ${i % 7}`);

test("a word's strength is SciPy's G statistic, and words that chance explains are left out", () => {
  // chi2_contingency([[8, 2], [5, 85]], correction=False, lambda_='log-likelihood')
  const ratio = expect.closeTo(28.64864485520408, 8);
  expect(markingWords(texts, range(10))).toEqual([
    { word: 'thou', inside: 0.8, outside: 5 / 90, ratio },
  ]);
});

test('nothing marks out all of the sentences', () => {
  expect(markingWords(texts, range(100))).toEqual([]);
});
