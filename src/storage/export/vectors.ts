/** Sentence vectors as the files that Embedding Projector loads. */
import { sentencesIn, type Corpus, type Sentence } from '../../corpus/corpus.ts';
import type { Encoded } from '../../models/model.ts';
import { range } from '../../support/arrays.ts';
import { InputError } from '../../support/errors.ts';
import type { Files } from '../../support/files.ts';
import { toTsv } from '../../support/csv.ts';
import { rowOf, type Vectors } from '../../support/vectors.ts';
import type { ExportOptions } from './kinds.ts';

/** Enough digits to give back the very same float32. */
const DIGITS = 9;

function vectorsTsv(vectors: Vectors): string {
  const row = (index: number): number[] =>
    Array.from(rowOf(vectors, index), (value) => Number(value.toPrecision(DIGITS)));
  return toTsv(range(vectors.rows).map(row));
}

/** File contents by name. The same line of each file, the header apart, is the same sentence. */
export function projectorFiles(
  { content, style }: Encoded,
  sentences: readonly Sentence[],
  styles: readonly string[],
  withText: boolean,
): Record<string, string> {
  const metadata = [
    ['text', 'style', 'group', 'split'],
    ...sentences.map((s) => [s.text, styles[s.style], s.group, s.split]),
  ];
  return {
    'content.tsv': vectorsTsv(content),
    ...(style && { 'style.tsv': vectorsTsv(style) }),
    'metadata.tsv': toTsv(withText ? metadata : metadata.map((row) => row.slice(1))),
  };
}

export async function vectorFiles(
  corpus: Corpus | null,
  encode: (texts: string[]) => Promise<Encoded>,
  { split = 'valid', withText = true }: ExportOptions,
): Promise<Files> {
  if (!corpus) {
    throw new InputError('This run came without its corpus, so it has no sentences to encode.');
  }
  const sentences = sentencesIn(corpus, split);
  if (sentences.length === 0) throw new InputError(`${corpus.name} has no ${split} sentences.`);
  const encoded = await encode(sentences.map(({ text }) => text));
  return projectorFiles(encoded, sentences, corpus.styles, withText);
}
