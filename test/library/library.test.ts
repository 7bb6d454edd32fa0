import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as tf from '@tensorflow/tfjs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { buildForNode } from '../../scripts/build-package.ts';
import { DivergenceError, InputError, openRun, readCorpus, train } from '../../src/index.ts';
import { readRunFile } from '../../src/storage/run-file.ts';
import { PAIRS_CSV, PRINTED, SCRIPT } from '../support/manual.ts';
import { TINY, toyCorpus } from '../support/toy-corpus.ts';

const cwd = mkdtempSync(join(tmpdir(), 'unbraid-'));
const installed = join(cwd, 'node_modules/unbraid');
const csv = join(cwd, 'pairs.csv');
const SENTENCE = 'So a dog finds bread.';
const HUGE = 'a '.repeat(2_500_000);
const settings = { ...TINY, steps: 12, seed: 5 };
const tiny = { corpus: toyCorpus(), settings, frames: 0, backend: 'wasm', threads: 1 };
const contentsOf = async (run) => readRunFile(await run.save(), 'run');

function node(args, input = '') {
  const env = { ...process.env, UNBRAID_THREADS: '1' };
  const result = spawnSync(process.execPath, args, { cwd, env, input, encoding: 'utf8' });
  expect(result.status, result.stderr).toBe(0);
  return result;
}

const script = (code) => node(['--input-type=module'], code);
const unbraid = (args, input) => node([join(installed, 'dist/cli/main.js'), ...args], input).stdout;

beforeAll(async () => {
  mkdirSync(installed, { recursive: true });
  copyFileSync('package.json', join(installed, 'package.json'));
  await buildForNode(join(installed, 'dist'));
  writeFileSync(csv, PAIRS_CSV);
});

afterAll(() => rmSync(cwd, { recursive: true }));

test("the manual's examples print what it says, and nothing else", () => {
  expect(PRINTED.split('\n').length).toBeGreaterThan(8);
  expect(script(SCRIPT)).toMatchObject({ stdout: PRINTED, stderr: '' });
});

test('importing it starts nothing and changes no global', () => {
  const { stdout } = script(`
    const state = () => [Reflect.ownKeys(globalThis).map(String), process.eventNames().map(String)];
    const before = state();
    const library = await import('unbraid');
    console.log(JSON.stringify([before, state(), Object.keys(library)]));`);
  const [before, after, names] = JSON.parse(stdout);
  expect(after).toEqual(before);
  expect(names.join(' ')).toBe('DeviceError DivergenceError InputError openRun readCorpus train');
});

test('the same arguments give what the command line gives', async () => {
  const sets = Object.entries(settings).flatMap(([key, value]) => ['--set', `${key}=${value}`]);
  const flags = ['--backend', 'wasm'];
  unbraid([
    'train',
    'pairs.csv',
    ...sets,
    '--steps',
    '7',
    '--frames',
    '3',
    '--out',
    'a.run',
    ...flags,
  ]);
  const corpus = await readCorpus([csv]);
  const run = await train({ ...tiny, corpus, steps: 7, frames: 3 });

  const { record, ...theirs } = readRunFile(readFileSync(join(cwd, 'a.run')), 'a.run');
  expect(await contentsOf(run)).toEqual({
    ...theirs,
    record: { ...record, id: expect.any(String), createdAt: expect.any(Number) },
  });
  const ask = (command, ...more) => unbraid([command, 'a.run', ...more, ...flags], SENTENCE);
  expect(await run.encode([SENTENCE])).toEqual([JSON.parse(ask('encode'))]);
  expect(await run.rewrite([SENTENCE], { to: 'grand' })).toEqual([
    ask('rewrite', '--to', 'grand').trim(),
  ]);
  expect(await run.rewrite([SENTENCE], { like: 'Lo!' })).toEqual([
    ask('rewrite', '--like', 'Lo!').trim(),
  ]);
  expect(await run.evaluate({ split: 'valid' })).toEqual(JSON.parse(ask('evaluate', '--json')));
});

test('a File is read as its path is', async () => {
  expect(await readCorpus([new File([PAIRS_CSV], 'pairs.csv')])).toEqual(await readCorpus([csv]));
});

test('a run that a signal stops is given as it stands, and ends as an unbroken one', async () => {
  const stop = new AbortController();
  const onFrame = ({ step }) => step === 4 && stop.abort();
  const stopped = await train({ ...tiny, frames: 3, signal: stop.signal, onFrame });
  expect(stopped.step).toBe(4);

  const { checkpoint } = await contentsOf(await train(tiny));
  const bytes = await stopped.save();
  const again = [bytes, bytes.buffer, new Blob([bytes])].map((file) => openRun(file));
  for (const run of [...(await Promise.all(again)), await stopped.fork(), stopped]) {
    await run.train({ frames: 0 });
    expect((await contentsOf(run)).checkpoint).toEqual(checkpoint);
  }
});

test('a fork goes on from its parent, unless it is another model', async () => {
  const parent = await train({ ...tiny, steps: 3 });
  const fork = await parent.fork({ settings: { pairWeight: 0, seed: undefined } });
  expect([fork.step, fork.settings.pairWeight, fork.settings.seed]).toEqual([3, 0, 5]);
  expect((await parent.fork({ settings: { seed: 6 } })).step).toBe(0);
  await fork.train({ frames: 0 });
  expect([parent.step, fork.step]).toEqual([3, 12]);
});

test('a run that was saved without its corpus stays without it, and says what it cannot do', async () => {
  const bytes = await (await train({ ...tiny, steps: 2 })).save({ withCorpus: false });
  const bare = await openRun(bytes);
  expect(await bare.rewrite([SENTENCE, ''], { to: 'grand' })).toEqual([expect.any(String), '']);
  for (const call of [bare.train, bare.evaluate, bare.fork]) {
    await expect(call()).rejects.toThrow('saved without its corpus');
  }
  await expect(openRun(bytes, { corpus: toyCorpus({ groups: 99 }) })).rejects.toThrow('are not');
  expect((await contentsOf(await openRun(bytes, { corpus: tiny.corpus }))).corpus).toBeNull();
});

test('disposing stops training and frees every tensor, as does a failure', async () => {
  const before = tf.memory().numTensors;
  const run = await train({ ...tiny, settings: { ...TINY, steps: 1e6 }, steps: 1 });
  const training = run.train({ frames: 0 });
  await expect(run.train()).rejects.toThrow('training already');
  await Promise.all([run.dispose(), training]);
  await expect(run.encode([SENTENCE])).rejects.toThrow('disposed of');

  const wild = { ...TINY, steps: 200, learningRate: 10, clip: 0 };
  await expect(train({ ...tiny, preset: 'seq2seq', settings: wild })).rejects.toThrow(
    DivergenceError,
  );
  expect(tf.memory().numTensors).toBe(before);
});

test('a frame may dispose of its run', async () => {
  const run = await train({ ...tiny, steps: 0 });
  await run.train({ frames: 3, onFrame: () => run.dispose() });
  await expect(run.encode([SENTENCE])).rejects.toThrow('disposed of');
});

test('changing what a run gives out does not change the run', async () => {
  const run = await train({ ...tiny, frames: 1, onFrame: (frame) => delete frame.maps });
  const styles = run.styles.join(', ');
  run.styles.reverse();
  await expect(run.rewrite([SENTENCE], { to: 'pirate' })).rejects.toThrow(styles);
  expect((await contentsOf(run)).history.frames).toHaveLength(2);
});

test('the options that a refusal offers settle it', async () => {
  const rows = PAIRS_CSV.trim().split('\n').slice(1);
  const side = (column, from = 0) => rows.slice(from).map((row) => row.split(',')[column]);
  const lists = {
    'train.src': side(0),
    'train.tgt': side(1),
    'test.src': side(0),
    'test.tgt': side(1, 1),
  };
  const files = Object.entries(lists).map(([name, lines]) => new File([lines.join('\n')], name));
  const { message } = await readCorpus(files).catch((error) => error);
  const { sentences } = await readCorpus(files, JSON.parse(/\{"rules".*/.exec(message)[0]));
  expect(sentences).toHaveLength(4 * rows.length - 1);
});

test('a GRU run that no tab could hold is refused before it takes any memory, with what fits', async () => {
  const { sentences, ...rest } = toyCorpus({ groups: 400 });
  const long = sentences.map((one) => ({ ...one, text: `${one.text} `.repeat(15) }));
  const corpus = { ...rest, sentences: long };
  const wide = { ...TINY, hiddenSize: 1024, maxLength: 256, batchSize: 512 };
  const before = tf.memory().numTensors;
  const refusal = /about \d+\.\d GiB of memory.*This fits: batchSize=(\d+)/;
  const { message } = await train({ ...tiny, corpus, settings: wide }).catch((error) => error);
  expect(message).toMatch(refusal);
  expect(tf.memory().numTensors).toBe(before);

  // One that is saved opens, and is refused only when it is to train.
  const small = await train({ ...tiny, corpus, settings: { ...wide, batchSize: 4 }, steps: 1 });
  const fork = await small.fork({ settings: { batchSize: 512 } });
  expect(await fork.encode([SENTENCE])).toHaveLength(1);
  await expect(fork.train({ frames: 0 })).rejects.toThrow(refusal);
  await Promise.all([small.dispose(), fork.dispose()]);
});

describe('a bad argument is an InputError that names it', () => {
  let run;
  beforeAll(async () => (run = await train({ ...tiny, steps: 0 })));
  const stray = {
    ...tiny.corpus,
    sentences: [{ text: 'a', style: 9, group: null, split: 'train' }],
  };

  test.each([
    ['files', () => readCorpus('pairs.csv')],
    ['missing.csv', () => readCorpus(['missing.csv'])],
    ['pairng', () => readCorpus([csv], { pairng: 'none' })],
    ['nowhere', () => readCorpus([csv], { textColumns: ['nowhere'] })],
    ['seed', () => train({ seed: 5 })],
    ['sede', () => train({ settings: { sede: 5 } })],
    ['batchSize', () => train({ settings: { batchSize: '8' } })],
    ['steps', () => train({ steps: -1 })],
    ['grand-slam', () => train({ preset: 'grand-slam' })],
    ['corpus', () => train({ corpus: stray })],
    ['two styles', () => train({ corpus: { ...tiny.corpus, styles: ['a', 'a'] } })],
    ['Runs are open on wasm', () => train({ ...tiny, backend: 'webgpu' })],
    ['not an Unbraid run file', () => openRun(new Uint8Array(9))],
    ['file', () => openRun(undefined)],
    ['texts', () => run.encode(SENTENCE)],
    ['Text 2: past the limit', () => run.encode([SENTENCE, HUGE])],
    ['Text 1: past the limit', () => run.rewrite([HUGE], { to: 'grand' })],
    ['to be like: past the limit', () => run.rewrite([SENTENCE], { like: HUGE })],
    ['plain, grand', () => run.rewrite([SENTENCE])],
    ['not both', () => run.rewrite([SENTENCE], { to: 'grand', like: SENTENCE })],
    ['split', () => run.evaluate({ split: 'train' })],
  ])('%s', async (cause, call) => {
    const error = await call().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(cause);
  });
});
