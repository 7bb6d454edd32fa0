/** Whole runs on WebGPU: they match `wasm`, and a step asks little of the device. */
import * as tf from '@tensorflow/tfjs';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { open } from '../../bench/engines/unbraid.ts';
import { WORKLOADS } from '../../bench/workloads/index.ts';
import { startBackend } from '../../src/compute/backend.ts';
import { loadBuiltInCorpus } from '../../src/corpus/built-in.ts';
import { resolveSettings } from '../../src/methods/presets.ts';
import { rewrite } from '../../src/engine/rewrite.ts';
import { Learner } from '../../src/engine/learner.ts';
import { filesOf, resourcesOf, TINY_BERT } from '../pretrained/support.ts';
import { TINY, toyCorpus } from '../support/toy-corpus.ts';
import { skipTheWork } from './idle-gpu.ts';

const TOY = toyCorpus({ groups: 20 });
const resources = resourcesOf(filesOf(TINY_BERT));
const SMALL = { ...TINY, batchSize: 8 };

const openRun = (settings, corpus, checkpoint = null) =>
  Learner.open({ settings, styles: corpus.styles, corpus, resources, checkpoint });

beforeAll(async () => {
  await startBackend('wasm', { threads: 1 });
  await startBackend('webgpu');
});
afterEach(() => vi.restoreAllMocks());

test.each([
  ['classroom', { ...SMALL, dropout: 0.1, beam: 2 }],
  ['adnet', { ...SMALL, criticLoss: 'difference' }],
  ['style-embedding', SMALL],
  ['seq2seq', SMALL],
  ['pretrained', { encoder: 'tiny', batchSize: 8, depth: 'all', dropout: 0.1 }],
])('%s trains, saves, resumes and rewrites as it does on wasm', async (preset, changes) => {
  const settings = resolveSettings(TOY, preset, changes);
  const outcomeOn = async (backend) => {
    await tf.setBackend(backend);
    let [run, checkpoint] = [null, null];
    for (const step of [2, 3]) {
      run?.dispose();
      run = await openRun(settings, TOY, checkpoint);
      while (run.step < step) {
        await run.prepareStep();
        run.takeStep();
      }
      checkpoint = await run.checkpoint();
    }
    const losses = await run.readLosses();
    const rewrites = await rewrite(run, ['So the king sees gold.'], { kind: 'style', style: 1 });
    run.dispose();
    return { losses, rewrites };
  };
  const [expected, actual] = [await outcomeOn('wasm'), await outcomeOn('webgpu')];
  expect(Object.keys(actual.losses)).toEqual(Object.keys(expected.losses));
  for (const [name, loss] of Object.entries(expected.losses)) {
    expect(actual.losses[name], name).toBeCloseTo(loss, 3);
  }
  expect(actual.rewrites).toEqual(expected.rewrites);
  expect(tf.memory().numBytesInGPU).toBe(0);
});

test('classroom steps read nothing back, compile nothing new and keep memory level', async () => {
  await tf.setBackend('webgpu');
  const corpus = await loadBuiltInCorpus();
  const run = await openRun(resolveSettings(corpus, 'classroom', {}), corpus);
  const dispatched = skipTheWork();
  const take = async (steps) => {
    for (let i = 0; i < steps; i++) {
      dispatched.mockClear();
      run.takeStep();
      await tf.backend().commands.caughtUp();
      expect(dispatched.mock.calls.length).toBeLessThanOrEqual(140);
    }
  };
  const blocked = vi.spyOn(GPUDevice.prototype, 'createComputePipeline');
  await take(3);
  // A loss holds its inputs until it is read.
  await run.model.readLosses();
  const compiled = vi.spyOn(GPUDevice.prototype, 'createComputePipelineAsync');
  const read = vi.spyOn(GPUBuffer.prototype, 'mapAsync');
  const { numTensors, numBytesInGPU } = tf.memory();
  await take(40);
  expect(compiled.mock.calls.map(([{ label }]) => label)).toEqual([]);
  expect(blocked).not.toHaveBeenCalled();
  expect(read).not.toHaveBeenCalled();
  await run.model.readLosses();
  expect(tf.memory()).toMatchObject({ numTensors, numBytesInGPU });
  run.dispose();
});

test('the standard step is at most 50 dispatches', async () => {
  const { step, finish } = await open({ backend: 'webgpu', workload: WORKLOADS.standard.make() });
  const dispatched = skipTheWork();
  step();
  await finish();
  expect(dispatched).toHaveBeenCalled();
  expect(dispatched.mock.calls.length).toBeLessThanOrEqual(50);
});
