import { describe, expect, test } from 'vitest';
import { markChanges } from '../../src/ui/train/mixer/changes.ts';
import { mixOf, readPart, targetOf } from '../../src/ui/train/mixer/mix.ts';

describe('changed words', () => {
  test.each([
    ['You shall not steal.', 'Thou shalt not steal.', ['Thou', 'shalt']],
    ['He said to them, go.', 'And he said unto them, Go.', ['And', 'unto']],
    ['and it came to pass', 'it came', []],
    ['the cat and the dog', 'the dog and the dog', ['dog']],
    ['a b', 'a a b', ['a']],
    ['', 'all new', ['all', 'new']],
    ['我喜欢猫', '我爱猫', ['爱']],
    ['אני אוהב חתולים', 'אני רואה חתולים', ['רואה']],
  ])('%s → %s', (source, rewrite, expected) => {
    const marked = markChanges(source, rewrite).filter(({ change }) => change !== 'dropped');
    expect(marked.filter((word) => word.change === 'new').map((word) => word.surface)).toEqual(
      expected,
    );
    expect(marked.map((word) => (word.spaceBefore ? ' ' : '') + word.surface).join('')).toBe(
      rewrite,
    );
  });
});

test.each([
  ['She is not my friend.', 'She is my friend;', 'She is [not] my friend ;'],
  ['Tell him that I am late.', 'Tell him:', 'Tell him [that] [I] [am] [late] :'],
  ['And he went.', 'He went.', '[And] He went .'],
  ['and thou shalt go', 'you shall go', '[and] you shall go'],
  ['You shall eat it.', 'Thou shalt it.', 'Thou shalt [eat] it .'],
  // A word that was replaced, moved or contracted is not dropped, and neither is a mark.
  ['You shall go, now.', 'Thou shalt go now.', 'Thou shalt go now .'],
  ['Fear not the king.', 'Do not fear the king.', 'Do not fear the king .'],
  ['I will go.', "I'll go.", "I'll go ."],
  ["I won't do the work.", 'I will not the work.', 'I will not [do] the work .'],
])('dropped words: %s → %s', (source, rewrite, expected) => {
  const shown = markChanges(source, rewrite).map(({ surface, change }) =>
    change === 'dropped' ? `[${surface}]` : surface,
  );
  expect(shown.join(' ')).toBe(expected);
});

describe('what the mixer asks for', () => {
  const styles = ['a', 'b', 'c'];
  const sample = [
    { text: 'in c', style: 2, partner: 1 },
    { text: 'in a', style: 0, partner: 0 },
    { text: 'alone', style: 2, partner: null },
  ];
  const scene = { styles, sample, newest: null };

  test("a sentence is aimed at its partner's style, or else at another", () => {
    expect(targetOf(mixOf(scene, 1), styles)).toEqual({ kind: 'style', style: 2 });
    expect(targetOf(mixOf(scene, 2), styles)).toEqual({ kind: 'style', style: 0 });
  });

  test('the slider blends the styles at its ends, even when they are one', () => {
    const mix = { ...mixOf(scene, 0), amount: 0.25 };
    expect(targetOf(mix, styles)).toEqual({ kind: 'blend', weights: [0.75, 0, 0.25] });
    expect(targetOf({ ...mix, ends: [1, 1] }, styles)).toEqual({
      kind: 'blend',
      weights: [0, 1, 0],
    });
  });

  test('a blank style sentence asks for nothing', () => {
    expect(
      targetOf({ ...mixOf(scene, 0), styleFrom: 'sentence', styleSentence: ' ' }, styles),
    ).toBeNull();
  });
});

test('a long text is cut between characters, never inside one', () => {
  expect(readPart(` a${'😀'.repeat(700)}`)).toBe(`a${'😀'.repeat(599)}`);
});
