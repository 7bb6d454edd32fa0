/** Finds, without a model, the sentences that share the most wording with a query. */
import { tokenise } from '../text/tokenise.ts';

/** Gives the indices of up to `count` of the texts, best first, by the cosine of their rare words. */
export function wordSearch(texts: readonly string[]): (query: string, count: number) => number[] {
  const holders = new Map<string, number[]>();
  texts.forEach((text, index) => {
    for (const word of new Set(tokenise(text))) {
      if (!holders.get(word)?.push(index)) holders.set(word, [index]);
    }
  });
  const weightOf = (indices: number[]): number => Math.log(1 + texts.length / indices.length) ** 2;
  const squaredLengths = new Float64Array(texts.length);
  for (const indices of holders.values()) {
    const weight = weightOf(indices);
    for (const index of indices) squaredLengths[index] += weight;
  }

  return (query, count) => {
    const shared = new Map<number, number>();
    for (const word of new Set(tokenise(query))) {
      const indices = holders.get(word) ?? [];
      const weight = weightOf(indices);
      for (const index of indices) shared.set(index, (shared.get(index) ?? 0) + weight);
    }
    return [...shared]
      .map(([index, weight]) => ({ index, cosine: weight / Math.sqrt(squaredLengths[index]) }))
      .toSorted((a, b) => b.cosine - a.cosine)
      .slice(0, count)
      .map(({ index }) => index);
  };
}
