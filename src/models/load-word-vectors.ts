/** Pretrained word vectors by name: a file of the user's, or else an encoder's embedding table. */
import { InputError } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import { meanRow, selectRows, stackRows } from '../support/vectors.ts';
import { parseWordVectors, type WordVectors } from '../text/word-vectors.ts';
import type { Resources } from './model.ts';
import { familyOf } from './pretrained/families.ts';

const FILE_ENDING = /\.(txt|vec|bin|gz|zip)$/i;

export async function loadWordVectors(
  resources: Resources,
  name: string,
  words: readonly string[],
  watch?: Watch,
): Promise<WordVectors> {
  const file = await resources.userFile(name);
  if (!file && FILE_ENDING.test(name))
    throw new InputError(`There is no word vector file ${name}.`);
  const vectors = file
    ? parseWordVectors(file, name, words)
    : await fromEncoder(resources, name, words, watch);
  if (words.length > 0 && !vectors.found.includes(true)) {
    throw new InputError(
      `${name} has a vector for none of these words. Is it for another language?`,
    );
  }
  return vectors;
}

/** A word's vector is the mean of its pieces' rows, if the tokeniser knows them all. */
async function fromEncoder(
  resources: Resources,
  name: string,
  words: readonly string[],
  watch?: Watch,
): Promise<WordVectors> {
  const { loadPretrained } = await import('./pretrained/load.ts');
  const { config, tokeniser, read } = await loadPretrained(name, resources, watch);
  const { vocabulary: rows, width: size } = config;
  const table = { rows, size, data: read(familyOf(config).weights.wordTable, [rows, size]) };
  const vectors = words.map((word) => {
    const pieces = tokeniser.knows(word) ? tokeniser.pieces(word) : [];
    return pieces.length > 0 ? meanRow(selectRows(table, pieces)) : new Float32Array();
  });
  return { ...stackRows(vectors, size), found: vectors.map(({ length }) => length > 0) };
}
