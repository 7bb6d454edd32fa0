/** Reads GloVe and fastText text files: a word and its numbers on each line. */
import { InputError } from '../support/errors.ts';
import { emptyVectors, type Vectors } from '../support/vectors.ts';
import { normalise } from './tokenise.ts';

const NEWLINE = 10;
const SPACE = 32;
/** fastText opens with the number of words and their size. */
const HEADER = /^\d+ \d+$/;

/** A name with one of these endings is never taken for a model on the hub. */
export const WORD_VECTOR_FILE = /^[^/]*\.(txt|vec)$/i;

/** A row for each word that was asked for; zeros where it was not found. */
export interface WordVectors extends Vectors {
  found: boolean[];
}

/** Such files run to gigabytes, so only the lines of the (lower-case) `words` are parsed. */
export function parseWordVectors(
  bytes: Uint8Array,
  name: string,
  words: readonly string[],
): WordVectors {
  const decoder = new TextDecoder();
  const rowOfWord = new Map(words.map((word, row) => [word, row]));
  const found = words.map(() => false);
  let vectors: Vectors | null = null;

  for (let start = 0, number = 1; start < bytes.length; number++) {
    const newline = bytes.indexOf(NEWLINE, start);
    const line = bytes.subarray(start, newline < 0 ? bytes.length : newline);
    start += line.length + 1;
    const word = decoder.decode(line.subarray(0, Math.max(0, line.indexOf(SPACE))));
    const row = rowOfWord.get(normalise(word));
    // Of a word's spellings the lower-case one counts, and failing that the first.
    if (vectors && (row === undefined || (found[row] && word !== words[row]))) continue;

    const text = decoder.decode(line).trimEnd();
    if (text === '' || (number === 1 && HEADER.test(text))) continue;
    const values = text.split(/ +/).slice(1).map(Number);
    // A few of GloVe's "words" have spaces in them.
    if (vectors && values.length > vectors.size && Number.isNaN(values[0])) continue;
    if (values.length === 0 || !values.every((value) => Number.isFinite(Math.fround(value)))) {
      throw new InputError(
        `${name}, line ${number}: this is not a word followed by numbers. ` +
          'Word vectors must be a GloVe or fastText text file, unpacked and not binary.',
      );
    }
    vectors ??= emptyVectors(words.length, values.length);
    if (values.length !== vectors.size) {
      throw new InputError(
        `${name}, line ${number}: "${word}" has ${values.length} numbers, but the first word has ${vectors.size}.`,
      );
    }
    if (row === undefined) continue;
    vectors.data.set(values, row * vectors.size);
    found[row] = true;
  }
  if (!vectors) throw new InputError(`${name} holds no word vectors.`);
  return { ...vectors, found };
}
