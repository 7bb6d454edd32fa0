/** A command's files and flags, read into a corpus. */
import { loadBuiltInCorpus } from '../corpus/built-in.ts';
import { CATALOGUE } from '../corpus/catalogue.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { accountLines, corpusIn, readCorpusFrom } from '../engine/corpus.ts';
import { download } from '../storage/catalogue-download.ts';
import { readCorpus, type Reading } from '../corpus/read.ts';
import { fetchThroughProxy } from '../storage/node/proxy.ts';
import { diskStore } from '../storage/node/resources.ts';
import { InputError } from '../support/errors.ts';
import { correctionsOf, withRemedy, type CorpusFlags } from './corpus-flags.ts';
import { showProgress, tell } from '../support/node/terminal.ts';

export async function readFromPaths(
  paths: readonly string[],
  flags: CorpusFlags,
): Promise<Reading> {
  const watch = process.stderr.isTTY ? { onProgress: showProgress } : {};
  const entry = CATALOGUE.find(({ id }) => id === flags.catalogue);
  if (entry) {
    if (paths.length > 0) throw new InputError('Give files or --catalogue, not both.');
    tell(`${entry.title}. Credit: ${entry.credit} Terms: ${entry.terms}`);
    const mirror = process.env.UNBRAID_CATALOGUE_MIRROR || undefined;
    const means = { store: diskStore('catalogue'), fetch: fetchThroughProxy() };
    const files = await download(entry, watch, mirror, means);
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
  return readCorpusFrom(paths, correctionsOf(flags), watch);
}

/** No paths means the built-in corpus. What was assumed or left out goes to standard error. */
export async function loadCorpusFromPaths(
  paths: readonly string[],
  flags: CorpusFlags = {},
): Promise<Corpus> {
  const reading = await readFromPaths(paths, flags);
  const corpus = corpusIn(reading, withRemedy);
  for (const line of accountLines(reading, withRemedy)) tell(line);
  return corpus;
}
