/** A softmax over a batch's own words and a sample of the others (Jean et al. 2015). */
import { range } from '../../support/arrays.ts';
import type { Random } from '../../support/random.ts';

export interface Candidates {
  ids: number[];
  /** Added to each one's logit. A sampled word stands for those left out, so the softmax's sum is unbiased. */
  offsets: number[];
}

/** `own`, and then as many other ids below `size` as make `count`. */
export function sampleCandidates(
  own: ReadonlySet<number>,
  size: number,
  count: number,
  random: Random,
): Candidates {
  const others = range(size).filter((id) => !own.has(id));
  const sampled = random.sample(others, count - own.size);
  const offset = Math.log(others.length / sampled.length);
  const ids = [...own, ...sampled];
  return { ids, offsets: ids.map((_, i) => (i < own.size ? 0 : offset)) };
}
