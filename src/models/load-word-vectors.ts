/** Pretrained word vectors by name: a file of the user's, or else an encoder's embedding table. */
import { InputError } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import { stackRows } from '../support/vectors.ts';
import { parseWordVectors, type WordVectors } from '../text/word-vectors.ts';
import type { Resources } from './model.ts';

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

async function fromEncoder(
  resources: Resources,
  name: string,
  words: readonly string[],
  watch?: Watch,
): Promise<WordVectors> {
  const { wordEmbeddings } = await import('./pretrained/word-embeddings.ts');
  const table = await wordEmbeddings(name, resources, watch);
  const rows = words.map((word) => table.vectorOf(word));
  return {
    ...stackRows(
      rows.map((row) => row ?? new Float32Array()),
      table.size,
    ),
    found: rows.map((row) => row !== null),
  };
}
