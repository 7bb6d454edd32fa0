import { expect, test } from 'vitest';
import { byConsensus } from '../../src/models/consensus.ts';

const candidate = (score, ...ids) => ({ ids, score });

test('the candidate that the others agree with beats a likelier one that stands alone', () => {
  const alike = [candidate(-2, 4, 5, 6, 7), candidate(-2, 4, 5, 6), candidate(-2, 5, 6, 7)];
  const [best] = byConsensus([candidate(-1, 8, 9), ...alike], [10]);
  expect(best.ids).toEqual([4, 5, 6, 7]);
});

test('the source settles a tie', () => {
  const tied = [candidate(-1, 4, 5), candidate(-1, 6, 7)];
  expect(byConsensus(tied, [6, 8])[0].ids).toEqual([6, 7]);
  expect(byConsensus(tied, [8, 5])[0].ids).toEqual([4, 5]);
});
