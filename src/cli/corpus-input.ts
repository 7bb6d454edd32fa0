/** A command's files and flags, read into a corpus. */
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { loadBuiltInCorpus } from '../corpus/built-in.ts';
import { CATALOGUE } from '../corpus/catalogue.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { download } from '../storage/catalogue-download.ts';
import { commonFolders } from '../corpus/layout/file-names.ts';
import { holdTo } from '../corpus/limits.ts';
import { isClutter } from '../corpus/names.ts';
import { readCorpus, type Account, type Reading } from '../corpus/read.ts';
import type { InputFile } from '../corpus/input-file.ts';
import { InputError } from '../support/errors.ts';
import { correctionsOf, withRemedy, type CorpusFlags } from './corpus-flags.ts';
import { readBytes } from '../storage/node/files.ts';
import { showProgress, tell } from '../support/node/terminal.ts';

export { addCorpusFlags, type CorpusFlags } from './corpus-flags.ts';

/** Links are followed, but no folder is entered twice. */
async function filesUnder(path: string, found: Set<string>, entered: Set<string>): Promise<void> {
  if (!(await stat(path).catch(() => null))?.isDirectory())
    return holdTo('files', found.add(path).size, dirname(path));
  const folder = await realpath(path);
  if (entered.has(folder)) return;
  entered.add(folder);
  for (const name of await readdir(path)) {
    if (!isClutter(name)) await filesUnder(join(path, name), found, entered);
  }
}

/** Each is named from the folder that all of them share, so where that lies changes nothing. */
export async function readFiles(paths: readonly string[]): Promise<InputFile[]> {
  const found = new Set<string>();
  for (const path of paths) await filesUnder(path, found, new Set());
  if (found.size === 0) throw new InputError(`There are no files in ${paths.join(' or ')}.`);
  const fullPaths = [...found].map((path) => resolve(path).split(sep).join('/'));
  const sharedDepth = commonFolders(fullPaths).length;
  const files: InputFile[] = [];
  let size = 0;
  for (const [index, path] of [...found].entries()) {
    const bytes = await readBytes(path, (length) => {
      holdTo('fileBytes', length, path);
      holdTo('bytes', (size += length), path);
    });
    files.push({ path: fullPaths[index].split('/').slice(sharedDepth).join('/'), bytes });
  }
  return files;
}

export async function readFromPaths(
  paths: readonly string[],
  flags: CorpusFlags,
): Promise<Reading> {
  const watch = process.stderr.isTTY ? { onProgress: showProgress } : {};
  const entry = CATALOGUE.find(({ id }) => id === flags.catalogue);
  if (entry) {
    if (paths.length > 0) throw new InputError('Give files or --catalogue, not both.');
    tell(`${entry.title}. Credit: ${entry.credit} Terms: ${entry.terms}`);
    const files = await download(entry, watch, process.env.UNBRAID_CATALOGUE_MIRROR || undefined);
    return readCorpus(
      files,
      correctionsOf(flags, { name: entry.title, ...entry.corrections }),
      watch,
    );
  }
  if (paths.length === 0) {
    if (JSON.stringify(correctionsOf(flags)) !== JSON.stringify(correctionsOf({}))) {
      throw new InputError('The flags that say how to read a corpus need its files.');
    }
    const account = { files: [], notes: [], leftOut: [], stylesAsRead: [], numericLabels: false };
    return { ...account, corpus: await loadBuiltInCorpus(), problem: null };
  }
  const isFolder = paths.length === 1 && (await stat(paths[0]).catch(() => null))?.isDirectory();
  const name = isFolder ? basename(resolve(paths[0])) : undefined;
  return readCorpus(await readFiles(paths), correctionsOf(flags, { name }), watch);
}

export function corpusOf({ corpus, problem }: Reading): Corpus {
  if (problem) throw new InputError(withRemedy(problem.message, problem.remedy));
  return corpus;
}

export function accountLines({ notes, leftOut }: Pick<Account, 'notes' | 'leftOut'>): string[] {
  return [
    ...leftOut.map(
      ({ reason, count, places }) =>
        `Left out, ${reason}: ${count.toLocaleString('en')} (${places.join('; ')})`,
    ),
    ...notes.map(
      ({ tone, text, remedy }) =>
        `${tone === 'warning' ? 'Warning' : 'Note'}: ${withRemedy(text, remedy)}`,
    ),
  ];
}

/** No paths means the built-in corpus. What was assumed or left out goes to standard error. */
export async function loadCorpusFromPaths(
  paths: readonly string[],
  flags: CorpusFlags = {},
): Promise<Corpus> {
  const reading = await readFromPaths(paths, flags);
  const corpus = corpusOf(reading);
  for (const line of accountLines(reading)) tell(line);
  return corpus;
}
