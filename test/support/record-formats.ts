/**
 * Records what this release stores, for later releases to be tested on:
 * `node --import tsx test/support/record-formats.ts test/fixtures/version-N`.
 */
import 'fake-indexeddb/auto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Analyser } from '../../src/evaluation/analyser.ts';
import { loadBuiltInCorpus } from '../../src/corpus/built-in.ts';
import { BUILT_IN_CORPUS_ID } from '../../src/corpus/corpus.ts';
import { Observer } from '../../src/evaluation/observer.ts';
import { chooseSample } from '../../src/evaluation/sample.ts';
import { StorageService } from '../../src/studio/storage/service.ts';
import { PRESETS, resolveSettings } from '../../src/methods/presets.ts';
import { settingsOfMethod } from '../../src/methods/settings.ts';
import { Connection } from '../../src/storage/database.ts';
import { linkFor } from '../../src/storage/link.ts';
import { writeRunFile } from '../../src/storage/run-file.ts';
import { corpusId } from '../../src/storage/corpus-id.ts';
import { filesOf, resourcesOf, TINY_BERT } from '../pretrained/support.ts';
import { dumpDatabase } from './database-dump.ts';
import { openSaved, tinyRun } from './tiny-run.ts';
import { toyCorpus } from './toy-corpus.ts';

const [folder] = process.argv.slice(2);
const SMALLEST = { embeddingSize: 8, hiddenSize: 8, contentSize: 6, styleSize: 2, criticSize: 4 };
const SENTENCE = 'So the king finds a stone.';
const resources = resourcesOf(filesOf(TINY_BERT));
const write = (name, contents) => writeFileSync(join(folder, name), contents);

/** A run that is stopped half way, with a frame. */
async function halfTrained(preset) {
  const corpus = toyCorpus({ groups: 100 });
  const changes = { ...SMALLEST, steps: 10, encoder: './tiny-bert' };
  const saved = await tinyRun({ name: preset, preset, corpus, resources, ...changes });
  const run = await openSaved(saved, resources);
  while (run.step < 5) {
    await run.prepareStep();
    run.takeStep();
  }
  const [sample, losses] = [chooseSample(corpus), await run.readLosses()];
  const frames = [new Analyser(null).analyse(await new Observer(run, sample).snapshot(losses))];
  const history = { sample, frames, losses: [{ step: run.step, losses }] };
  const { style, content } = await run.model.encode([SENTENCE]);
  return {
    file: writeRunFile({ ...saved, history, checkpoint: await run.checkpoint() }),
    vector: [...(style?.data ?? []), ...content.data],
  };
}

mkdirSync(folder, { recursive: true });
const storage = new StorageService(new Connection());
const vectors = {};
for (const preset of ['classroom', 'adnet', 'style-embedding', 'seq2seq', 'pretrained-head']) {
  const { file, vector } = await halfTrained(preset);
  write(`${preset}.unbraid`, file);
  vectors[`${preset}.unbraid`] = vector;
  if (preset === 'classroom') await storage.importRun({ file: new Blob([file]), name: preset });
}
write('database.json', await dumpDatabase());

const builtIn = await loadBuiltInCorpus();
const settings = resolveSettings(builtIn, 'classroom', { ...SMALLEST, steps: 3, seed: 7 });
const changes = Object.fromEntries(
  settingsOfMethod(settings.method).map((key) => [key, settings[key]]),
);
const request = { corpusId: BUILT_IN_CORPUS_ID, preset: 'classroom', changes };
write('link.txt', `${linkFor(request, 'http://localhost:7243/')}\n`);
write(
  'expected.json',
  JSON.stringify({
    ...{ sentence: SENTENCE, vectors, request },
    presets: Object.keys(PRESETS),
    builtInCorpus: corpusId(builtIn),
  }),
);
