import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Corpus } from '../corpus/corpus.ts';
import { chunked } from '../support/arrays.ts';

/** The same for the same styles and sentences, whatever the corpus is called. */
export function corpusId({ styles, sentences }: Corpus): string {
  const hash = sha256.create().update(utf8ToBytes(JSON.stringify(styles)));
  for (const some of chunked(sentences, 1000)) {
    const lines = some.map(({ text, style, group, split, reference = false }) =>
      JSON.stringify([text, style, group, split, reference]),
    );
    hash.update(utf8ToBytes(lines.join('')));
  }
  return bytesToHex(hash.digest()).slice(0, 24);
}
