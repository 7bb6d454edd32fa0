import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { range } from '../../src/support/arrays.ts';
import { Batches, groupsOfLikeLength } from '../../src/text/batches.ts';
import { pairsOf } from '../../src/models/recurrent/examples.ts';
import { piecesOf } from '../../src/text/pieces.ts';
import { readable } from '../../src/text/readable.ts';
import { findStyleWords, withGaps } from '../../src/text/style-words.ts';
import { normalise, scan, tokenise } from '../../src/text/tokenise.ts';
import { FIRST_WORD, GAP, UNKNOWN, Vocabulary } from '../../src/text/vocabulary.ts';

fc.configureGlobal({ seed: 1, numRuns: 200 });
const anyText = fc.oneof(
  fc.string({ unit: 'grapheme' }),
  fc.string(),
  fc.lorem({ mode: 'sentences' }),
);

describe('tokenise', () => {
  test.each([
    ['Thou shalt not go.', 'thou|shalt|not|go|.'],
    ['’Tis 3.50, isn’t it...', "'tis|3.50|,|isn't|it|..."],
    ["i do n't know , it 's _num_", "i|do|n't|know|,|it|'s|_num_"],
    ['我爱Rome。', '我|爱|rome|。'],
    ['나는 학생이다', '나는|학생이다'],
    ['مَرْحَبًا بك؟', 'مَرْحَبًا|بك|؟'.normalize()],
    ['ok👩‍🔬👍🏽🇫🇷', 'ok|👩‍🔬|👍🏽|🇫🇷'],
  ])('%s', (text, words) => expect(tokenise(text).join('|')).toBe(words));

  test('loses nothing but spaces', () => {
    fc.assert(
      fc.property(anyText, (text) => {
        expect(
          scan(text)
            .map(({ surface }) => surface)
            .join(''),
        ).toBe(text.replace(/\s/g, ''));
      }),
    );
  });
});

describe('vocabulary', () => {
  test('treats JavaScript names and special-looking words as words', () => {
    const text = 'constructor __proto__ <unk> <s>';
    const vocabulary = Vocabulary.fromTexts([text, text], 100);
    const ids = tokenise(text).map(vocabulary.numbering());
    expect(Math.min(...ids)).toBe(FIRST_WORD);
    expect(ids.map((id) => vocabulary.spell(id))).toEqual(tokenise(text));
  });

  test('keeps the commonest words, as they are spelled in mid-sentence', () => {
    const vocabulary = Vocabulary.fromTexts(
      ['The man I saw', 'The one I met in the Rome I love', 'Rome fell'],
      FIRST_WORD + 3,
    );
    expect(vocabulary.spellings).toEqual(['the', 'I', 'Rome']);
  });

  test('numbers each rare word on its own', () => {
    const vocabulary = new Vocabulary(['a']);
    const [first, second, again] = ['x', 'y', 'x'].map(vocabulary.numbering());
    expect(first).toBe(again);
    expect(first).not.toBe(second);
    expect(vocabulary.known(second)).toBe(UNKNOWN);
  });
});

describe('batches', () => {
  const items = range(1000);
  const lengthOf = (item) => item % 17;
  const open = (drawn) =>
    Object.assign(new Batches(items, lengthOf, { size: 20, seed: 3 }), { drawn });

  test('an epoch holds each item once, with little padding', () => {
    const batches = open(0);
    const epoch = range(50).map(() => batches.next());
    expect(epoch.flat().toSorted((a, b) => a - b)).toEqual(items);
    for (const batch of epoch) expect(new Set(batch.map(lengthOf)).size).toBeLessThanOrEqual(4);
  });

  test('the count alone restores the place in the data', () => {
    const batches = open(0);
    const drawn = range(130).map(() => batches.next());
    for (const place of [0, 49, 50, 129]) expect(open(place).next()).toEqual(drawn[place]);
    expect(drawn[50]).not.toEqual(drawn[0]);
  });

  test('groups for encoding cover every item within the budget', () => {
    fc.assert(
      fc.property(fc.array(fc.nat(80)), (lengths) => {
        const groups = groupsOfLikeLength(lengths, 64);
        expect(groups.flat().toSorted((a, b) => a - b)).toEqual(range(lengths.length));
        for (const group of groups.filter(({ length }) => length > 1)) {
          expect(group.length * Math.max(...group.map((i) => lengths[i]))).toBeLessThanOrEqual(64);
        }
      }),
    );
  });

  test('pairs join different styles of one group', () => {
    const examples = [
      [0, 1],
      [1, 1],
      [0, 2],
      [0, 3],
      [1, 3],
      [1, 3],
      [1, null],
      [0, null],
    ].map(([style, group], index) => ({ ids: [index], style, group }));
    expect(pairsOf(examples).map((pair) => pair.map(({ ids }) => ids[0]))).toEqual([
      [0, 1],
      [3, 4],
      [4, 3],
      [5, 3],
    ]);
  });
});

describe('readable', () => {
  const written = (text) =>
    text.split(' ').map((spelling) => ({ word: normalise(spelling), spelling }));

  test('a copy comes back as it was written', () => {
    fc.assert(
      fc.property(anyText, (text) => {
        const tokens = scan(text);
        const copy = readable(
          tokens.map(({ word }) => ({ word, spelling: word })),
          tokens,
        );
        expect(copy.replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
        expect(scan(copy).slice(1)).toEqual(tokens.slice(1));
      }),
    );
  });

  test('any words can be written for any source, even one of marks alone', () => {
    const squeezed = (text) => normalise(text).replace(/\s/g, '');
    const source = fc.oneof(anyText, fc.constantFrom('', '!', '... ?'));
    const words = fc.array(fc.constantFrom('good', 'I', '!', ','), { minLength: 1 });
    fc.assert(
      fc.property(source, words, (text, chosen) => {
        const rewrite = readable(written(chosen.join(' ')), scan(text));
        expect(squeezed(rewrite)).toBe(squeezed(chosen.join('')));
      }),
    );
  });

  test.each([
    [
      'You shall not go, McTavish.',
      'thou shalt not go , mctavish !',
      'Thou shalt not go, McTavish!',
    ],
    ['Go now , sir .', 'now go , good sir .', 'Now go , good sir .'],
    ['He said "no" to me.', 'he said " nay " unto me .', 'He said "nay" unto me.'],
    ['then i left', 'then I went', 'then i went'],
    ['我爱你。', '吾 爱 汝 。', '吾爱汝。'],
  ])('%s', (source, words, text) => expect(readable(written(words), scan(source))).toBe(text));
});

test('a long text is cut at its marks into pieces that fit, and none of it is lost', () => {
  const pieces = piecesOf(scan('One two, three four five. Six seven eight, nine ten'), 7);
  expect(pieces.map((piece) => piece.at(-1).word)).toEqual(['.', 'ten']);
  fc.assert(
    fc.property(anyText, fc.integer({ min: 2, max: 9 }), (text, maxLength) => {
      const all = piecesOf(scan(text), maxLength);
      expect(all.flat()).toEqual(scan(text));
      for (const piece of all) expect(piece.length).toBeLessThanOrEqual(maxLength);
    }),
  );
});

test('the words bound to one style are hidden behind one gap', () => {
  const examples = range(100).map((i) => ({
    ids: [4, 5, 6 + (i % 2), 8],
    style: i % 2,
    group: null,
  }));
  const flags = findStyleWords(examples, { size: 9, styleCount: 2, share: 0.25 });
  expect([...flags]).toEqual([0, 0, 0, 0, 0, 0, 1, 1, 0]);
  expect(withGaps([4, 6, 7, 5, 6], (id) => flags[id] === 1)).toEqual([4, GAP, 5, GAP]);
});
