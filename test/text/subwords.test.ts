import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readable } from '../../src/text/readable.ts';
import { cutter, joined, subwordsOf, vocabularyOf } from '../../src/text/subwords.ts';
import { normalise, scan } from '../../src/text/tokenise.ts';
import { koreanCorpus } from '../support/toy-corpus.ts';

const written = (spellings) =>
  spellings.map((spelling) => ({ word: normalise(spelling), spelling }));

function roundTrip(text, cut) {
  const tokens = scan(text);
  const pieces = subwordsOf(tokens, cut).map(({ surface }) => surface);
  return readable(joined(written(pieces), tokens), tokens);
}

describe('contractions', () => {
  const cut = cutter('contractions', new Set(["##n't", "##'s"]));

  test.each([
    ["isn't", "is ##n't"],
    ['can’t', "can ##n't"],
    ["won't", "will ##n't"],
    ["Maria's", "Maria ##'s"],
    ["ain't", "ain't"],
    ["o'clock", "o'clock"],
    // The corpus has no "'re", so it is read in full.
    ["we're", 'we are'],
  ])('%s is read as %s', (word, pieces) => expect(cut(word).join(' ')).toBe(pieces));

  test.each(["Don't take McKay's hat!", 'I won’t, and she can’t.', "daren't you?"])(
    '%s comes back as it was',
    (text) => expect(roundTrip(text, cut)).toBe(text),
  );

  test.each([
    [['He', 'doth', "##n't", 'go'], 'He doth not go'],
    [['He', 'will', "##n't", 'go'], "He won't go"],
    [["##n't", 'so'], 'Not so'],
    [['the', 'hat', 'of', 'McKay'], 'The hat of McKay'],
  ])('%j is written as %s', (pieces, text) => {
    const source = scan("McKay's hat doesn't go");
    expect(readable(joined(written(pieces), source), source)).toBe(text);
  });
});

describe('endings', () => {
  const texts = koreanCorpus().sentences.map(({ text }) => text);
  const cut = cutter('endings', vocabularyOf(texts, 3000, 'endings'));

  test('are found without a list, and come off a stem that was never seen', () => {
    expect(cut('운동했습니다')).toEqual(['운동', '##했습니다']);
    expect(cut('운동했어')).toEqual(['운동', '##했어']);
    expect(cut('2024년을')).toEqual(['2024년을']);
  });

  test('any word is the same word when its pieces are joined', () => {
    const stem = fc.string({ unit: 'grapheme', minLength: 1 });
    const ending = fc.constantFrom('', '했어', '을', '했습니다');
    const holds = fc.property(stem, ending, (start, end) => {
      const tokens = scan(start + end);
      const pieces = subwordsOf(tokens, cut).map(({ surface }) => surface);
      const words = joined(written(pieces), tokens).map(({ word }) => word);
      expect(words).toEqual(tokens.map(({ word }) => word));
    });
    fc.assert(holds, { seed: 1, numRuns: 300 });
  });
});
