import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { measureText, readText, scoreSentence } from '../../src/evaluation/text-scores.ts';
import { bleuTokeniserFor } from '../../src/text/bleu-tokens.ts';
import { isSameText, scoringTokens, wordOverlap } from '../../src/text/scoring-tokens.ts';
import analysis from '../fixtures/analysis.json' with { type: 'json' };
import oracle from '../fixtures/rewrites.json' with { type: 'json' };

const SHAKESPEARE = '../shared/corpora/shakespeare';

/** A row is a source, its rewrite and its references. */
function score(key, rows, tokeniser = '13a') {
  const counts = rows.map(
    ([source, rewrite, ...references]) =>
      readText({ source, references }, rewrite, { tokeniser })[key],
  );
  return measureText(key, counts).value;
}

test.each([
  ['oneReference', oracle.rows],
  ['twoReferences', oracle.rows.map((row) => [...row, row[0]])],
])("real rewrites get sacrebleu's BLEU and chrF: %s", (name, rows) => {
  expect(score('bleu', rows)).toBeCloseTo(oracle[name]['13a'], 8);
  expect(score('bleu', rows, 'char')).toBeCloseTo(oracle[name].char, 8);
  expect(score('chrF', rows)).toBeCloseTo(oracle[name].chrF, 8);
});

test('so does each of them alone', () => {
  expect(oracle.rows.map((row) => [score('bleu', [row]), score('chrF', [row])])).toEqual(
    oracle.alone.map((scores) => scores.map((own) => expect.closeTo(own, 8))),
  );
});

test("a row of the table has sacrebleu's sentence BLEU", () => {
  const own = oracle.rows.map(
    ([source, rewrite, ...references]) =>
      scoreSentence(readText({ source, references }, rewrite, { tokeniser: '13a' })).bleu,
  );
  expect(own).toEqual(oracle.sentenceBleu.map((wanted) => expect.closeTo(wanted, 8)));
});

test.each([1, 2, 3])("BLEU of tokenised text with %i references is sacrebleu's", (count) => {
  const { rewrites, references, scores } = analysis.bleu;
  const rows = rewrites.map((text, i) => [
    '',
    text,
    ...references.slice(0, count).map((own) => own[i]),
  ]);
  expect(score('bleu', rows, 'none')).toBeCloseTo(scores[count - 1], 8);
});

test("SARI is EASSE's, on the example that it publishes", () => {
  const species = [
    'About 95 species are currently accepted.',
    'About 95 you now get in.',
    'About 95 species are currently known.',
    'About 95 species are now accepted.',
    '95 species are now accepted.',
  ];
  const cat = [
    'The cat perched on the mat.',
    'Cat on mat.',
    'The cat sat on the mat.',
    'The cat is on the mat.',
    'The cat sat.',
  ];
  expect(score('sari', [species, cat])).toBeCloseTo(33.17472563619544, 10);
});

test('copying scores the published 21.13 on Shakespeare, and much the same spaced as prose', ({
  skip,
}) => {
  skip(!existsSync(SHAKESPEARE), `${SHAKESPEARE} is absent`);
  const [modern, original] = ['modern', 'original'].map((style) =>
    readFileSync(`${SHAKESPEARE}/test.${style}.nltktok`, 'utf8').trimEnd().split('\n'),
  );
  const tokeniser = bleuTokeniserFor([...modern, ...original]);
  const bleuOf = (write) =>
    score(
      'bleu',
      modern.map((line, i) => [line, write(line), original[i]]),
      tokeniser,
    );
  expect(bleuOf((line) => line)).toBeCloseTo(21.13, 2);
  expect(bleuOf((line) => line.replace(/ ([,.;:!?])/g, '$1'))).toBeCloseTo(21.13, 0);
});

test.each([
  ['13a', ['Come, sir.', 'Why?']],
  ['13a', ['Viens, mon ami.', 'Pourquoi ?']],
  ['none', ['come , mr. smith .', 'why ?']],
  ['char', ['今日は晴れ。', '雨です。', 'OK.']],
])('the tokeniser is %s for %j', (name, texts) => {
  expect(bleuTokeniserFor(texts)).toBe(name);
});

test('an exact match may be of any reference, in any spacing, case and shape of quotes', () => {
  const readable = 'He said, “It’s not here; I don’t know.”';
  const tokenised = `he said , "it 's not here ; i do n't know."`;
  expect(isSameText(readable, tokenised)).toBe(true);
  expect(
    score('exactMatch', [
      ['x', readable, 'y', tokenised],
      ['x', 'x', 'y'],
    ]),
  ).toBe(0.5);
});

test('meaning is kept where no negation, name or number is lost', () => {
  const rewrites = [
    'Give not Anna two figs.',
    'Give Anna 2 figs.',
    'Give her not 2 figs.',
    'Give not Anna figs.',
  ];
  const kept = rewrites.map((text) => score('meaningKept', [["Don't give Anna 2 figs.", text]]));
  expect(kept).toEqual([1, 0, 0, 0]);
});

test('word overlap counts distinct words and no marks, or characters where there are no spaces', () => {
  expect(wordOverlap('The food was good, good!', 'the food was bad !')).toBe(3 / 5);
  expect(scoringTokens('今日は晴れ。')).toEqual([...'今日は晴れ。']);
});
