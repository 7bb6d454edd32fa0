/** The sentences that another system is to rewrite, and the file of its rewrites. */
import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { sentencesIn, type Corpus, type Split } from '../corpus/corpus.ts';
import { holdTo } from '../corpus/limits.ts';
import { InputError } from '../support/errors.ts';

/** A line for each, even for one that has line breaks of its own. */
export function writeSources(corpus: Corpus, split: Split, from: string): string {
  return sentencesIn(corpus, split)
    .filter(({ style, reference }) => corpus.styles[style] === from && !reference)
    .map(({ text }) => `${text.replace(/[\r\n]+/g, ' ')}\n`)
    .join('');
}

/** An empty line is an empty rewrite, and keeps its place. */
export function readOutputs(bytes: Uint8Array, name: string): string[] {
  const lines = legacyHookDecode(bytes).split(/\r{0,2}\n|\r/);
  if (lines.at(-1) === '') lines.pop();
  lines.forEach((line, i) => {
    const place = `${name}, line ${i + 1}`;
    holdTo('characters', line.length, place);
    if (line.includes('\ufffd')) {
      throw new InputError(`${place} has a broken character. Save the file as UTF-8.`);
    }
  });
  return lines;
}
