/** A pretrained encoder's table of word embeddings, as static word vectors. */
import type { Watch } from '../../support/progress.ts';
import { meanRow, selectRows } from '../../support/vectors.ts';
import type { Resources } from '../model.ts';
import { familyOf } from './families.ts';
import { loadPretrained } from './load.ts';

export interface WordEmbeddings {
  size: number;
  /** The mean of the rows of the word's pieces; null if the tokeniser does not know it. */
  vectorOf(word: string): Float32Array | null;
}

export async function wordEmbeddings(
  model: string,
  resources: Resources,
  watch?: Watch,
): Promise<WordEmbeddings> {
  const { config, tokeniser, read } = await loadPretrained(model, resources, watch);
  const { vocabulary: rows, width: size } = config;
  const table = { rows, size, data: read(familyOf(config).weights.wordTable, [rows, size]) };
  return {
    size,
    vectorOf(word) {
      const pieces = tokeniser.pieces(word);
      return pieces.length > 0 && tokeniser.knows(word) ? meanRow(selectRows(table, pieces)) : null;
    },
  };
}
