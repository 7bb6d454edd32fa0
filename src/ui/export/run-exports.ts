/** Makes the files that a run can be exported as. */
import type { Split } from '../../corpus/corpus.ts';
import type { Encoded } from '../../models/model.ts';
import { vectorFiles } from '../../storage/export/vectors.ts';
import { askImporter } from '../../studio/importer/client.ts';
import type { RunView } from '../../studio/state.ts';
import { studio } from '../../studio/studio.ts';
import { InputError } from '../../support/errors.ts';
import { zipped } from '../../support/files.ts';
import type { Watch } from '../../support/progress.ts';

export async function vectorsZip(
  { record }: RunView,
  split: Split,
  withText: boolean,
  watch: Watch,
): Promise<Blob> {
  const corpus = await studio.loadCorpus(record.corpus.id);
  const encode = (texts: string[]): Promise<Encoded> => studio.encode(record.id, texts, watch);
  return zipped(await vectorFiles(corpus, encode, { split, withText }));
}

/** Exactly one line for each line of the file. */
export async function rewrittenFile(
  { record }: RunView,
  file: File,
  style: number,
  watch: Watch,
): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const decoded = await askImporter('decode', { path: file.name, bytes }, watch);
  if (!decoded) throw new InputError(`${file.name} is not a plain text file.`);
  const { text, doubt } = decoded;
  if (doubt) studio.notify({ tone: 'warning', text: `${file.name} ${doubt}.` });
  if (text.trim() === '') throw new InputError(`${file.name} is empty.`);
  const lines = text.replace(/\n$/, '').split('\n');
  const rewrites = await studio.rewrite(record.id, lines, { kind: 'style', style }, watch);
  return rewrites.map((line) => `${line}\n`).join('');
}
