/** Small runs on the toy corpus, made under Node. */
import { startBackend } from '../../src/compute/backend.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { writeRunFile } from '../../src/storage/run-file.ts';
import { EMPTY_HISTORY } from '../../src/training/history.ts';
import { newRecord, summarise } from '../../src/training/identity.ts';
import { Run } from '../../src/training/run.ts';
import { NO_RESOURCES, TINY, toyCorpus } from './toy-corpus.ts';

let backend;

/** The whole of a run that has not yet taken a step. Other options are settings. */
export async function tinyRun({
  name = 'Tiny',
  preset = 'classroom',
  corpus = toyCorpus(),
  ...changes
} = {}) {
  await (backend ??= startBackend('wasm', { threads: 1 }));
  const settings = resolveSettings(corpus, preset, { ...TINY, steps: 100, ...changes });
  const record = newRecord({ name, preset, settings, corpus: summarise(corpus) });
  const { styles } = corpus;
  const run = await Run.open({
    settings,
    styles,
    corpus,
    resources: NO_RESOURCES,
    checkpoint: null,
  });
  const checkpoint = await run.checkpoint();
  run.dispose();
  return { record, checkpoint, history: EMPTY_HISTORY, corpus };
}

export async function tinyRunFile(options = {}) {
  return Buffer.from(writeRunFile(await tinyRun(options)));
}
