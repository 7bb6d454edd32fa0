/** Sentences to write into files, and ways to compare what is read back. */
import { expect } from 'vitest';
import { readCorpus } from '../../src/corpus/read.ts';
import { groupBy } from '../../src/support/arrays.ts';
import { lines } from './pairs.ts';

export { pairsOf, csv, lines, tsv } from './pairs.ts';

export const bytesOf = (contents) =>
  typeof contents === 'string' ? new TextEncoder().encode(contents) : contents;

/** `files` gives each path's text or bytes. */
export function read(files, corrections = {}) {
  const inputs = Object.entries(files).map(([path, all]) => ({ path, bytes: bytesOf(all) }));
  return readCorpus(inputs, corrections);
}

export async function corpusIn(files, corrections = {}) {
  const { corpus, problem } = await read(files, corrections);
  expect(problem).toBeNull();
  return corpus;
}

export async function problemIn(files, corrections = {}) {
  return (await read(files, corrections)).problem?.message;
}

export const said = ({ notes }) => notes.map(({ text }) => text).join('\n');

/** A line for each group or unpaired sentence, in an order that does not depend on the files. */
export function contentsOf({ sentences, styles }) {
  const groups = groupBy(sentences, (sentence) => sentence.group ?? sentence);
  return [...groups.values()]
    .map((members) => {
      const texts = members.map(({ text, style }) => `${styles[style]}: ${text}`).toSorted();
      return members[0].group === null ? texts[0] : `[${texts.join(' | ')}]`;
    })
    .toSorted();
}

/** What `contentsOf` gives if each row is a group. An empty cell is a missing member. */
export function paired(rows, styles = ['formal', 'informal']) {
  return rows
    .map((row) => row.flatMap((text, i) => (text ? `${styles[i]}: ${text}` : [])).toSorted())
    .map((texts) => `[${texts.join(' | ')}]`)
    .toSorted();
}

/** The same for rows of a text and its style. */
export const unpaired = (rows) => rows.map(([text, style]) => `${style}: ${text}`).toSorted();

export const column = (rows, index) => rows.map((row) => row[index]);
export const jsonLines = (records) => records.map((each) => `${JSON.stringify(each)}\n`).join('');

/** Each pair's two sentences in turn, as a text and its style, with none about the same thing. */
export const labelled = (pairs, styles = ['formal', 'informal']) =>
  pairs.map((pair, row) => [pair[row % 2], styles[row % 2]]);

/** A file for each column. */
export const aligned = (rows, names = ['formal.txt', 'informal.txt']) =>
  Object.fromEntries(names.map((name, index) => [name, lines(column(rows, index))]));
export const numbered = (rows) => rows.map((row, index) => [index + 1, ...row]);
