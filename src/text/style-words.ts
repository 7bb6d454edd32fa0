/** Finds the words that give a style away, and takes them out of a sentence. */
import { range } from '../support/arrays.ts';
import { FIRST_WORD, GAP, type Ids } from './vocabulary.ts';

/** Imagined sightings in every style, so that a word seen three times proves nothing. */
const SMOOTHING = 4;

/** A flag an id: the words whose frequency differs most between styles, up to `share` of the text. */
export function findStyleWords(
  examples: readonly { ids: Ids; style: number }[],
  { size, styleCount, share }: { size: number; styleCount: number; share: number },
): Float32Array {
  const counts = range(styleCount).map(() => new Float64Array(size));
  const totals = new Float64Array(styleCount);
  for (const { ids, style } of examples) {
    totals[style] += ids.length;
    for (const id of ids) if (id < size) counts[style][id]++;
  }
  const tokens = totals.reduce((sum, total) => sum + total);
  const words = range(size)
    .slice(FIRST_WORD)
    .map((id) => {
      const rates = counts.map(
        (of, style) => (of[id] / totals[style]) * (tokens / styleCount) + SMOOTHING,
      );
      const count = counts.reduce((sum, of) => sum + of[id], 0);
      return { id, count, bias: Math.max(...rates) / Math.min(...rates) };
    });

  const flags = new Float32Array(size);
  let room = share * tokens;
  for (const { id, count } of words.toSorted((a, b) => b.bias - a.bias)) {
    if (room <= 0) break;
    flags[id] = 1;
    room -= count;
  }
  return flags;
}

/** Leaves one GAP for each run of hidden words, so that their number is hidden too. */
export function withGaps(ids: Ids, hide: (id: number) => boolean): Ids {
  const kept: number[] = [];
  for (const id of ids) {
    if (!hide(id)) kept.push(id);
    else if (kept.at(-1) !== GAP) kept.push(GAP);
  }
  return kept;
}
