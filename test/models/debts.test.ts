import { expect, test } from 'vitest';
import { debtTo } from '../../src/models/recurrent/debts.ts';
import { range } from '../../src/support/arrays.ts';
import { cutter, subwordsOf } from '../../src/text/subwords.ts';
import { normalise, scan } from '../../src/text/tokenise.ts';
import { COMMON_IDS, Vocabulary } from '../../src/text/vocabulary.ts';

const COMMON = "you thou are art do not never ##n't my friend know two David .".split(' ');
const vocabulary = new Vocabulary([...COMMON, ...range(COMMON_IDS).map((i) => `w${i}`), 'ate']);

function debt(source, draft, done) {
  const idOf = vocabulary.numbering();
  const parts = subwordsOf(scan(source), cutter('contractions', vocabulary));
  const ids = parts.map(({ surface }) => idOf(normalise(surface)));
  return debtTo(scan(source), parts, ids, vocabulary)(draft.split(' ').map(idOf), done);
}

test.each([
  ["You aren't my friend.", 'thou art', false, 0],
  ["You aren't my friend.", 'thou art my', false, 1],
  ["You aren't my friend.", 'thou art', true, 1],
  ["You aren't my friend.", 'thou art never my friend .', true, 0],
  ["You don't know.", 'thou know not', false, 0],
  ['You are my friend.', 'thou art not', false, 1],
  ['You know David.', 'thou know .', true, 1],
  ['My two friend', 'my friend', true, 1],
  ['You know karate.', 'thou know .', false, 1],
  ['You know karate.', 'thou know karate', true, 0],
  ['My friend ate.', 'my friend .', true, 0.15],
])('from "%s", "%s" (done: %s) owes %d', (source, draft, done, expected) => {
  expect(debt(source, draft, done)).toBe(expected);
});
