import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { strFromU8, unzipSync, zipSync } from 'fflate';
import { isDeepStrictEqual } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { savedRun } from '../../src/engine/state.ts';
import { Analyser } from '../../src/evaluation/analyser.ts';
import { Observer } from '../../src/evaluation/observer.ts';
import { chooseSample } from '../../src/evaluation/sample.ts';
import { checkRunFileSize, readRunFile, writeRunFile } from '../../src/storage/run-file.ts';
import { InputError } from '../../src/support/errors.ts';
import { withEdited } from '../support/spoil.ts';
import { openSaved, tinyRun } from '../support/tiny-run.ts';

let saved, zip;

beforeAll(async () => {
  saved = await tinyRun();
  const run = await openSaved(saved);
  run.takeStep();
  const [sample, losses] = [chooseSample(saved.corpus), await run.readLosses()];
  const frame = new Analyser(null).analyse(await new Observer(run, sample).snapshot(losses));
  saved.history = { sample, frames: [frame], losses: [{ step: 1, losses }] };
  saved.checkpoint = await run.checkpoint();
  zip = writeRunFile(saved);
});

test('a run comes back exactly as it was written', () => {
  expect(readRunFile(zip, 'run')).toEqual(saved);
});

test('without its corpus a file holds none of its sentences, and keeps its figures', () => {
  const discreet = writeRunFile(saved, { withCorpus: false });
  const everything = Object.values(unzipSync(discreet))
    .map((bytes) => strFromU8(bytes))
    .join();
  const [frame] = saved.history.frames;
  expect(frame.rewrites.length).toBeGreaterThan(0);
  for (const { text } of saved.corpus.sentences) expect(everything.includes(text)).toBe(false);

  const read = readRunFile(discreet, 'run');
  expect(read.corpus).toBeNull();
  expect(read.history.frames).toEqual([{ ...frame, rewrites: [] }]);
});

test('a file that is cut off anywhere is refused', () => {
  const property = fc.property(fc.integer({ min: 2, max: zip.length - 1 }), (length) => {
    expect(() => readRunFile(zip.subarray(0, length), 'run')).toThrow('run is cut off');
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('a flipped bit is refused, unless it changes nothing', () => {
  const whole = readRunFile(zip, 'run');
  const nearTheEnd = fc.integer({ min: zip.length - 600, max: zip.length - 1 });
  const places = fc.oneof(fc.nat(zip.length - 1), fc.nat(1000), nearTheEnd);
  const property = fc.property(places, fc.nat(7), (place, bit) => {
    const spoilt = zip.slice();
    spoilt[place] ^= 1 << bit;
    let read;
    try {
      read = readRunFile(spoilt, 'run');
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      return;
    }
    // A corpus whose entry has lost its name is as good as left out.
    expect(isDeepStrictEqual({ ...read, corpus: read.corpus ?? whole.corpus }, whole)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test.each([
  ['manifest.json', (m) => (m.version = 2), 'comes from a newer Unbraid'],
  ['manifest.json', (m) => (m.run.settings.novelty = 1), 'newer Unbraid: this release has no'],
  ['manifest.json', (m) => (m.format = 'other'), 'not an Unbraid run file'],
  ['manifest.json', (m) => (m.run.settings.hiddenSize = 1e9), 'settings > hiddenSize'],
  ['manifest.json', (m) => (m.step = 1e6), 'past the end'],
  ['manifest.json', (m) => (m.counters = {}), 'no counters'],
  ['manifest.json', (m) => (m.counters.criticSteps = -1), 'counters > criticSteps'],
  ['manifest.json', (m) => (m.step = 0), 'do not fit step 0'],
  ['manifest.json', (m) => (m.step = 50), 'do not fit step 50'],
  ['manifest.json', (m) => m.random.fill(0), 'random state'],
  ['history.json', (h) => (h.sample[0].partner = 1e6), 'not in its sample'],
  ['history.json', (h) => (h.sample[0].style = 7), 'a style that its corpus lacks'],
  ['history.json', (h) => (h.frames[0].step = 0), 'map of step 0'],
  ['corpus.json', (c) => (c.sentences[0].text = 'Other.'), 'not the one that it was trained on'],
])('refuses nonsense in %s (%#)', (entry, edit, message) => {
  expect(() => readRunFile(withEdited(zip, entry, edit), 'run')).toThrow(message);
});

test.each([
  [({ shape, data }) => ({ shape: shape.toReversed(), data }), 'the shape of its weight'],
  [({ shape, data }) => ({ shape, data: data.map(() => -1) }), 'is negative'],
])("refuses an optimiser's state that cannot be its weights' (%#)", (spoil, message) => {
  const spoilt = structuredClone(saved);
  const { optimiser } = spoilt.checkpoint.method;
  optimiser['words.embedding.variances'] = spoil(optimiser['words.embedding.variances']);
  expect(() => readRunFile(writeRunFile(spoilt), 'run')).toThrow(message);
});

test.each(['batches', 'encoderSteps'])(
  'a run without the counter %s does not open, and leaves no tensor',
  async (name) => {
    const spoilt = withEdited(zip, 'manifest.json', (m) => delete m.counters[name]);
    const before = tf.memory().numTensors;
    await expect(openSaved(readRunFile(spoilt, 'run'))).rejects.toThrow(
      `lacks the counter ${name}`,
    );
    expect(tf.memory().numTensors).toBe(before);
  },
);

test.each([
  [['plain', 'grand'], 'its styles are not those of "Bible'],
  [['early', 'modern'], 'its sentences are not those of "Bible'],
])("refuses a run that has another corpus's id (%#)", async (styles, message) => {
  const corpus = { ...saved.record.corpus, id: 'bible-1', styles };
  const spoilt = writeRunFile({ ...saved, record: { ...saved.record, corpus } });
  await expect(savedRun(spoilt, 'run')).rejects.toThrow(message);
});

test("refuses styles that are not in its corpus's order", async () => {
  const spoilt = withEdited(zip, 'manifest.json', (m) => m.run.corpus.styles.reverse());
  await expect(savedRun(spoilt, 'run')).rejects.toThrow('its styles are not those');
});

test('a pin comes back as it was written', () => {
  const pins = {
    'a/b': { commit: 'c'.repeat(40), files: { 'config.json': -7, 'vocab.txt': null } },
  };
  const file = writeRunFile({ ...saved, checkpoint: { ...saved.checkpoint, pins } });
  expect(readRunFile(file, 'run').checkpoint.pins).toEqual(pins);
});

test('refuses what is too large before unpacking or reading it', () => {
  const bomb = withEdited(zip, 'manifest.json', (m) => (m.run.name = ' '.repeat(2 ** 21)));
  expect(() => readRunFile(bomb, 'run')).toThrow('too large: its manifest.json');
  expect(() => checkRunFileSize(3e9, 'run')).toThrow('too large');
});

test('refuses other files', () => {
  for (const other of [new Uint8Array(), Buffer.from('hello'), zipSync({ a: Buffer.from('b') })]) {
    expect(() => readRunFile(other, 'run')).toThrow('run is not an Unbraid run file');
  }
});
