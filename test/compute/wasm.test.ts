/** The `wasm` backend's variants, threads, queue and memory. ops.test.ts holds its ops to the twins. */
import * as tf from '@tensorflow/tfjs';
import { describe, expect, test, vi } from 'vitest';
import { Adam } from '../../src/compute/adam.ts';
import * as fused from '../../src/compute/ops/index.ts';
import type { WasmBackend } from '../../src/compute/wasm/backend.ts';
import { startWasm } from '../../src/compute/wasm/start.ts';
import { resolveSettings } from '../../src/methods/presets.ts';
import { DeviceError, InputError } from '../../src/support/errors.ts';
import { Random } from '../../src/support/random.ts';
import { Learner } from '../../src/engine/learner.ts';
import { NO_RESOURCES, TINY, toyCorpus } from '../support/toy-corpus.ts';
import { makeCases } from '../../src/compute/checks/cases.ts';
import { assertClose, evaluate } from '../../src/compute/checks/compare.ts';

const CASES = makeCases(new Random(2));
const wasm = () => tf.backend() as WasmBackend;

async function allResults() {
  const results = {};
  for (const test of CASES) {
    const own = await evaluate(test, fused);
    for (const name in own) results[`${test.name}: ${name}`] = own[name];
  }
  return results;
}

/** Far quicker than `toEqual`, and it tells 0 from -0. */
function expectSameBits(actual, expected) {
  const bytes = ({ data }) => Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  expect(Object.keys(actual)).toEqual(Object.keys(expected));
  const differing = Object.keys(actual).filter(
    (name) => !bytes(actual[name]).equals(bytes(expected[name])),
  );
  expect(differing).toEqual([]);
}

function openRun(changes) {
  const corpus = toyCorpus();
  const settings = resolveSettings(corpus, 'classroom', changes);
  return Learner.open({
    settings,
    styles: corpus.styles,
    corpus,
    resources: NO_RESOURCES,
    checkpoint: null,
  });
}

async function trainedWeights() {
  const run = await openRun({ dropout: 0.1 });
  while (run.step < 4) run.takeStep();
  const { method } = await run.checkpoint();
  run.dispose();
  return method.weights;
}

const square = () => tf.tidy(() => tf.matMul(tf.ones([300, 300]), tf.ones([300, 300])));

describe('threads', () => {
  test('any number gives the same bits, in each op and in training', async () => {
    await startWasm(1);
    const expected = { ...(await allResults()), ...(await trainedWeights()) };
    for (const threads of [2, 5]) {
      expect(await startWasm(threads)).toMatchObject({
        threads,
        detail: `SIMD with FMA, ${threads} threads`,
      });
      expectSameBits({ ...(await allResults()), ...(await trainedWeights()) }, expected);
    }
  });

  test('a helper does the work while this thread is away', async () => {
    await startWasm(2);
    const product = square();
    await vi.waitUntil(() => wasm().pool.isIdle, { timeout: 60_000 });
    expect(product.dataSync()).toEqual(new Float32Array(300 * 300).fill(300));
  });

  test('queued work outlives a change in their number', async () => {
    await startWasm(1);
    const product = square();
    await startWasm(3);
    expect(product.dataSync()).toEqual(new Float32Array(300 * 300).fill(300));
  });

  test('the queue may fill up, and its numbers may wrap round', async () => {
    await startWasm(1);
    const { posted, taken, done } = wasm().pool.queue;
    for (const counter of [posted, taken, done]) counter[0] = 2 ** 31 - 100;
    const sum = tf.tidy(() => {
      const one = tf.ones([5]);
      return Array.from({ length: 5000 }).reduce((total: tf.Tensor) => tf.add(total, one), one);
    });
    expect([...sum.dataSync()]).toEqual([5001, 5001, 5001, 5001, 5001]);
    expect(done[0]).toBeLessThan(0);
  });

  test('a piece that is never done fails every read, until the backend is started again', async () => {
    const { caughtUp } = await startWasm(1);
    await caughtUp();
    const product = square();
    // As if a helper had taken a piece and died, and every wait for it had run out.
    Atomics.add(wasm().pool.queue.taken, 0, 1);
    const wait = vi.spyOn(Atomics, 'wait').mockReturnValue('timed-out');
    await expect(caughtUp()).rejects.toThrow(
      new DeviceError('A processor thread stopped answering.'),
    );
    wait.mockRestore();
    await expect(product.data()).rejects.toThrow(DeviceError);

    await startWasm(2);
    expect(square().dataSync()[0]).toBe(300);
  });

  test('a helper that cannot start leaves one thread, and says why', async () => {
    await startWasm(1);
    const threads = process.getBuiltinModule('node:worker_threads');
    const spy = vi.spyOn(threads, 'Worker').mockImplementation(function () {
      throw new Error('no more threads');
    });
    const { detail } = await startWasm(3);
    spy.mockRestore();
    expect(detail).toBe('SIMD with FMA, one thread (another could not start: no more threads)');
    expect(square().dataSync()[0]).toBe(300);
  });

  test('a kernel that traps is named', async () => {
    const { caughtUp } = await startWasm(2);
    const beyond = 2 ** 32 - 64;
    wasm().run('dropout', 1e6, 2, { x: beyond, y: beyond, seed: 0, threshold: 0, scale: 1 });
    await expect(caughtUp()).rejects.toThrow(new DeviceError('The kernel dropout failed.'));
  });
});

describe('variants', () => {
  test('without FMA or shared memory there is one thread, and all but the same results', async () => {
    await startWasm(2);
    const expected = await allResults();
    const { detail } = await startWasm(2, { fma: false, shared: false });
    expect(detail).toBe('SIMD, one thread (the memory is not shared)');
    assertClose(await allResults(), expected);
  });

  test('an engine that knows no relaxed SIMD gets the other build', async () => {
    const validate = WebAssembly.validate;
    const isRelaxed = (bytes) => Buffer.from(bytes).includes(Buffer.from([0xfd, 0x85, 0x02]));
    const spy = vi
      .spyOn(WebAssembly, 'validate')
      .mockImplementation((bytes) => !isRelaxed(bytes) && validate(bytes));
    const { detail } = await startWasm(1, { shared: false });
    spy.mockRestore();
    expect(detail).toMatch(/^SIMD, /);
    expect(square().dataSync()[0]).toBe(300);
  });
});

describe('memory', () => {
  test('stays flat in training', async () => {
    const { caughtUp } = await startWasm(2);
    const run = await openRun(TINY);
    const after = async (steps) => {
      while (run.step < steps) {
        run.takeStep();
        await caughtUp();
      }
      const { used, reserved } = wasm().heap;
      return { used, reserved, tensors: tf.memory().numTensors, blocks: wasm().numDataIds() };
    };
    const early = await after(20);
    expect(await after(100)).toEqual(early);
    run.dispose();
  });

  test('is bounded even if nothing is ever read', async () => {
    await startWasm(1, { shared: false });
    const x = tf.ones([2 ** 20]);
    for (let i = 0; i < 100; i++) tf.neg(x).dispose();
    expect(wasm().heap.reserved).toBeLessThan(100 * 2 ** 20);
  });

  test('works above 2 GiB, and runs out at 4 with a clear message', async () => {
    await startWasm(2);
    const expected = await allResults();
    // Pages that are never touched cost nothing.
    const ballast = 3.5 * 2 ** 30;
    const address = wasm().heap.allocate(ballast);
    while (wasm().heap.allocate(0) < address);
    expect(wasm().addressOf(tf.scalar(1))).toBeGreaterThan(2 ** 31);
    expectSameBits(await allResults(), expected);

    const weight = tf.variable(tf.tensor([1, -1]));
    new Adam(new Map([['weight', weight]]), { clip: 1 }).minimize(() => tf.sum(weight), 0.5);
    assertClose(
      { weight: { shape: [2], data: weight.dataSync() } },
      { weight: { shape: [2], data: [0.5, -1.5] } },
    );

    const tooLarge = () => tf.fill([2 ** 28], 1);
    expect(tooLarge).toThrow(InputError);
    expect(tooLarge).toThrow(/^Out of memory: 1,024 MiB more was needed/);
    expect(square().dataSync()[0]).toBe(300);
  });
});
