import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { rewriteCounts } from '../../src/evaluation/text-scores.ts';
import { measureBleu } from '../../src/math/bleu.ts';
import { isSameText, scoringTokens, wordOverlap } from '../../src/text/scoring-tokens.ts';
import oracle from '../fixtures/analysis.json' with { type: 'json' };

const SHAKESPEARE = '../shared/corpora/shakespeare';

function bleu(sources, rewrites, ...references) {
  const counts = sources.map((source, i) =>
    rewriteCounts({ source, rewrite: rewrites[i], references: references.map((own) => own[i]) }),
  );
  return measureBleu(counts).value;
}

test.each([1, 2, 3])("BLEU with %i references is sacrebleu's", (count) => {
  const { rewrites, references, scores } = oracle.bleu;
  expect(bleu(rewrites, rewrites, ...references.slice(0, count))).toBeCloseTo(scores[count - 1], 8);
});

test('copying scores 21.13 on Shakespeare, however the copy is spaced', ({ skip }) => {
  skip(!existsSync(SHAKESPEARE), `${SHAKESPEARE} is absent`);
  const [modern, original] = ['modern', 'original'].map((style) =>
    readFileSync(`${SHAKESPEARE}/test.${style}.nltktok`, 'utf8').trimEnd().split('\n'),
  );
  const copying = bleu(modern, modern, original);
  expect(copying).toBeCloseTo(21.13, 2);
  const tight = modern.map((line) => line.replace(/ ([,.;:!?"])/g, '$1'));
  const loose = modern.map((line) => line.toUpperCase().replace(/[,.;:!?"]/g, ' $& '));
  expect([bleu(modern, tight, original), bleu(modern, loose, original)]).toEqual([
    copying,
    copying,
  ]);
});

test('spacing, case and the shape of quotes make no difference', () => {
  const readable = 'He said, “It’s not here; I don’t know.”';
  const tokenised = `he said , "it 's not here ; i do n't know."`;
  expect(isSameText(readable, tokenised)).toBe(true);
  expect(bleu(['x'], [readable], [tokenised])).toBe(100);
  expect(bleu(['x'], [tokenised], [readable])).toBe(100);
});

test('text without spaces is scored by character', () => {
  expect(scoringTokens('今日は晴れ。')).toEqual([...'今日は晴れ。']);
  expect(bleu(['x'], ['今日は晴れ。'], ['今日は晴れ。'])).toBe(100);
});

test('empty rewrites score 0', () => {
  expect(bleu(['a b c d'], [''], ['a b c d'])).toBe(0);
});

test('word overlap counts distinct words, and no marks', () => {
  expect(wordOverlap('The food was good, good!', 'the food was bad !')).toBe(3 / 5);
});
