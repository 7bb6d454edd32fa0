/** Small runs on the toy corpus, made under Node. */
import { startBackend } from '../../src/compute/backend.ts';
import { writeRunFile } from '../../src/storage/run-file.ts';
import { EMPTY_HISTORY } from '../../src/storage/history.ts';
import { newRun } from '../../src/engine/state.ts';
import { Learner } from '../../src/engine/learner.ts';
import { NO_RESOURCES, TINY, toyCorpus } from './toy-corpus.ts';

let backend;

export async function openSaved({ record, checkpoint, corpus }, resources = NO_RESOURCES) {
  await (backend ??= startBackend('wasm', { threads: 1 }));
  const { settings } = record;
  return Learner.open({ settings, styles: record.corpus.styles, corpus, resources, checkpoint });
}

/** The whole of a run that has not yet taken a step. Other options are settings. */
export async function tinyRun({
  name = 'Tiny',
  preset = 'classroom',
  corpus = toyCorpus(),
  resources = NO_RESOURCES,
  ...changes
} = {}) {
  const { record } = await newRun(
    { name, preset, changes: { ...TINY, steps: 100, ...changes } },
    corpus,
  );
  const run = await openSaved({ record, corpus, checkpoint: null }, resources);
  const checkpoint = await run.checkpoint();
  run.dispose();
  return { record, checkpoint, history: EMPTY_HISTORY, corpus };
}

export async function tinyRunFile(options = {}) {
  return Buffer.from(writeRunFile(await tinyRun(options)));
}
