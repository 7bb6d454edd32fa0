/** From the path of a run file to a run that can encode, rewrite and train. */
import { startBackend } from '../compute/backend.ts';
import { loadBuiltInCorpus } from '../corpus/built-in.ts';
import { BUILT_IN_CORPUS_ID } from '../corpus/corpus.ts';
import { checkRunFileSize, readRunFile } from '../storage/run-file.ts';
import type { SavedRun } from '../storage/record.ts';
import { Learner } from '../engine/learner.ts';
import { readBytes } from '../storage/node/files.ts';
import type { BackendFlags } from '../support/node/flags.ts';
import { nodeResources } from '../storage/node/resources.ts';
import { showProgress } from '../support/node/terminal.ts';

/** The built-in corpus, which no file holds, is filled in. */
export async function loadRunFile(path: string): Promise<SavedRun> {
  const saved = readRunFile(await readBytes(path, checkRunFileSize), path);
  if (saved.record.corpus.id !== BUILT_IN_CORPUS_ID) return saved;
  return { ...saved, corpus: await loadBuiltInCorpus() };
}

export async function openRunFile(
  path: string,
  { backend = 'auto', threads }: Partial<BackendFlags> = {},
): Promise<{ run: Learner; saved: SavedRun }> {
  const saved = await loadRunFile(path);
  await startBackend(backend, { threads });
  const run = await Learner.open({
    settings: saved.record.settings,
    styles: saved.record.corpus.styles,
    corpus: saved.corpus,
    checkpoint: saved.checkpoint,
    resources: nodeResources(),
    onProgress: showProgress,
  });
  return { run, saved };
}
