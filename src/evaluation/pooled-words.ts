/** A vector for a sentence from the pretrained vectors of its words, with no model in between. */
import { wordsOf } from '../text/scoring-tokens.ts';
import { loadWordVectors } from '../models/load-word-vectors.ts';
import type { Resources } from '../models/model.ts';
import type { Watch } from '../support/progress.ts';
import { meanRow, rowOf, selectRows, stackRows, type Vectors } from '../support/vectors.ts';

/** Words without a vector are passed over; a text with none at all gets zeros. */
export async function poolWordVectors(
  texts: readonly string[],
  pooling: 'mean' | 'min-mean-max',
  name: string,
  resources: Resources,
  watch: Watch,
): Promise<Vectors> {
  const sentences = texts.map(wordsOf);
  const words = [...new Set(sentences.flat())];
  const table = await loadWordVectors(resources, name, words, watch);
  const rowOfWord = new Map(words.map((word, row) => [word, row]));
  const [pool, size] = pooling === 'mean' ? [meanRow, table.size] : [minMeanMax, 3 * table.size];
  const pooled = sentences.map((sentence) => {
    const rows = sentence.map((word) => rowOfWord.get(word)!).filter((row) => table.found[row]);
    return rows.length > 0 ? pool(selectRows(table, rows)) : new Float32Array(size);
  });
  return stackRows(pooled, size);
}

export function minMeanMax(vectors: Vectors): Float32Array {
  const { rows, size } = vectors;
  if (rows === 0) return new Float32Array(3 * size);
  const pooled = new Float32Array(3 * size).fill(Infinity, 0, size).fill(-Infinity, 2 * size);
  pooled.set(meanRow(vectors), size);
  for (let row = 0; row < rows; row++) {
    rowOf(vectors, row).forEach((value, j) => {
      pooled[j] = Math.min(pooled[j], value);
      pooled[2 * size + j] = Math.max(pooled[2 * size + j], value);
    });
  }
  return pooled;
}
