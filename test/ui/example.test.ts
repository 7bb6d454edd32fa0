import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadBuiltInCorpus } from '../../src/corpus/built-in.ts';
import { BUILT_IN_CORPUS_ID } from '../../src/corpus/corpus.ts';
import { chooseSample } from '../../src/evaluation/sample.ts';
import { resolveSettings } from '../../src/methods/presets.ts';
import { readRunFile } from '../../src/storage/run-file.ts';

const example = readRunFile(readFileSync('public/example.unbraid'), 'The example');
const corpus = await loadBuiltInCorpus();

test('the example is a finished run of the classroom preset; if not, `npm run example`', () => {
  const { record, checkpoint, history } = example;
  expect(record.recorded).toBe(true);
  expect(record.settings).toEqual(resolveSettings(corpus, 'classroom', {}));
  expect([checkpoint.step, history.frames.at(-1).step]).toEqual([
    record.settings.steps,
    record.settings.steps,
  ]);
});

test("it points to the built-in corpus's sample, and holds none of its sentences", () => {
  expect(example.record.corpus.id).toBe(BUILT_IN_CORPUS_ID);
  expect(example.corpus).toBeNull();
  expect(example.history.sample).toEqual(chooseSample(corpus).map((s) => ({ ...s, text: '' })));
});
