import { expect, test } from 'vitest';
import { sampleCandidates } from '../../src/models/recurrent/sampled-softmax.ts';
import { range } from '../../src/support/arrays.ts';
import { Random } from '../../src/support/random.ts';

const own = new Set([2, 40, 7]);
const sum = (values) => values.reduce((total, value) => total + value);

test("a sample has the batch's words, and no word twice", () => {
  const { ids } = sampleCandidates(own, 50, 12, new Random(1));
  expect(ids.slice(0, 3)).toEqual([2, 40, 7]);
  expect(new Set(ids).size).toBe(12);
});

test("on average a sample gives the whole softmax's sum", () => {
  const random = new Random(1);
  const logits = range(50).map(() => random.normal());
  const sums = range(2000).map(() => {
    const { ids, offsets } = sampleCandidates(own, 50, 12, random);
    return sum(ids.map((id, i) => Math.exp(logits[id] + offsets[i])));
  });
  expect(sum(sums) / sums.length / sum(logits.map(Math.exp))).toBeCloseTo(1, 1);
});

test.each([3, 50])('a vocabulary of %i words that the sample outgrows is taken whole', (size) => {
  const { ids, offsets } = sampleCandidates(new Set([0, 1, 2]), size, 64, new Random(1));
  expect(ids.toSorted((a, b) => a - b)).toEqual(range(size));
  expect(offsets).toEqual(ids.map(() => 0));
});
