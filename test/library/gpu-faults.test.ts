/** The library's runs outlive their GPU. test/systems has more faults, on the command line. */
import * as tf from '@tensorflow/tfjs';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { startDawn } from '../../src/compute/webgpu/dawn.ts';
import { openRun } from '../../src/index.ts';
import { spoilGpu } from '../support/faulty-gpu.ts';
import { tinyRunFile } from '../support/tiny-run.ts';

// The self-test has tests of its own, and takes seconds on a software adapter.
vi.mock('../../src/compute/checks/index.ts', () => ({
  prepareChecks: async () => [],
  faultsOf: async () => [],
}));

const file = await tinyRunFile({ preset: 'seq2seq', steps: 8, batchSize: 4 });
const SENTENCE = ['So the king sees gold.'];
const onNotice = vi.fn();
const notices = () => onNotice.mock.calls.join('\n');
const loseDevice = () => tf.backend().commands.device.destroy();

async function open(backend) {
  const run = await openRun(file, { backend, threads: 1, onNotice });
  onTestFinished(() => run.dispose());
  return run;
}

afterEach(() => onNotice.mockClear());

test('questions are answered on a new device, and then on the processor', async () => {
  const [trained, other] = [await open('webgpu'), await open('webgpu')];
  await trained.train({ steps: 2, frames: 0 });
  const ask = () => Promise.all([trained, trained, other].map((run) => run.encode(SENTENCE)));
  const before = await ask();

  loseDevice();
  expect(await ask()).toEqual(before);
  expect([trained.step, other.step, tf.getBackend()]).toEqual([2, 0, 'webgpu']);
  expect(onNotice).toHaveBeenCalledTimes(2);
  expect(notices()).toMatch(/GPU was lost.*from step 2 on a new device/);

  // One after the other, so that the second finds its device already replaced.
  loseDevice();
  for (const [run, [[{ content }]]] of [
    [trained, before],
    [other, before.slice(2)],
  ]) {
    const [again] = await run.encode(SENTENCE);
    expect(again.content).toEqual(content.map((value) => expect.closeTo(value, 4)));
  }
  expect(tf.getBackend()).toBe('wasm');
});

test.each([
  ['lost', /on a new device.*on the processor/s],
  ['garbled', /In case the GPU is at fault/],
])("training ends with the processor's weights if the GPU is %s", async (fault, words) => {
  const vectorsOn = async (backend) => {
    const run = await open(backend);
    await run.train({ frames: 0 });
    return run.encode(SENTENCE).finally(() => run.dispose());
  };
  await startDawn(true);
  onTestFinished(spoilGpu(fault, 0));
  expect(await vectorsOn('webgpu')).toEqual(await vectorsOn('wasm'));
  expect(notices()).toMatch(words);
});
