/** The library's `readCorpus`. */
import { z } from 'zod';
import { SPLITS } from '../corpus/corpus.ts';
import { PAIRINGS, SPLITTINGS, TEXT_FORMATS } from '../corpus/corrections.ts';
import { accountLines, corpusIn, readCorpusFrom, type Advise } from '../engine/corpus.ts';
import { checked, optionsOf } from './arguments.ts';
import type { ReadCorpus, ReadOptions } from './types.ts';

const filled = z.string().min(1);
const FILE_CORRECTIONS = {
  encoding: filled,
  format: z.enum(TEXT_FORMATS),
  separator: filled,
  quoting: z.boolean(),
  header: z.int().min(0),
  textColumns: z.array(filled),
  labelColumn: filled.nullable(),
  groupColumn: filled.nullable(),
  splitColumn: filled.nullable(),
  style: filled,
  split: z.enum(SPLITS),
  reference: z.boolean(),
};
const rule = z
  .strictObject({ ...FILE_CORRECTIONS, skip: z.boolean(), unpair: z.boolean() })
  .partial();
const readOptions = optionsOf({
  ...FILE_CORRECTIONS,
  name: z.string(),
  rules: z.array(rule.extend({ files: filled })),
  pairing: z.enum(PAIRINGS),
  splitting: z.enum(SPLITTINGS),
  cuts: z.array(z.number()),
  renames: z.array(z.tuple([z.string(), filled])),
  dropStyles: z.array(z.string()),
  dropOverlap: z.boolean(),
  dropColumns: z.boolean(),
});
const sources = z
  .array(z.union([filled, z.instanceof(File)], 'it must be a path or a File'))
  .min(1);

const withOptions: Advise = (text, remedy) => {
  if (!remedy) return text;
  const { skip, unpair, ...others } = remedy.corrections;
  const forFile = skip ? { files: skip, skip: true } : unpair && { files: unpair, unpair: true };
  const options = forFile ? { rules: [forFile] } : others;
  return `${text} To ${remedy.label.toLowerCase()}: ${JSON.stringify(options)}`;
};

export async function readCorpus(
  files: readonly (string | File)[],
  options: ReadOptions,
): Promise<ReadCorpus> {
  const [{ rules = [], ...corrections }, watch] = readOptions(options);
  const forAll = Object.entries(corrections).filter(([key]) => key in FILE_CORRECTIONS);
  if (forAll.length > 0) rules.unshift({ files: '*', ...Object.fromEntries(forAll) });
  const reading = await readCorpusFrom(
    checked('files', sources, files),
    { ...corrections, rules },
    watch,
  );
  return { ...corpusIn(reading, withOptions), notes: accountLines(reading, withOptions) };
}
