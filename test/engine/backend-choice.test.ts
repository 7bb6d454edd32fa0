/** Which backend a run gets. test/systems has the same faults in the page and on the command line. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as tf from '@tensorflow/tfjs';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { startBackend, startGpu } from '../../src/compute/backend.ts';
import { faultsOf, prepareChecks } from '../../src/compute/checks/index.ts';
import { findAdapter, isSoftware } from '../../src/compute/webgpu/adapter.ts';
import { tiling, TILINGS } from '../../src/compute/webgpu/tiling.ts';
import { probe } from '../../src/compute/webgpu/timing.ts';
import { chooseBackend } from '../../src/engine/backend-choice.ts';
import { diagnose } from '../../src/engine/doctor.ts';
import { estimateSeconds } from '../../src/engine/estimate.ts';
import { unlessSlow } from '../../src/engine/race.ts';
import { tune } from '../../src/engine/tuning.ts';
import { skipTheWork } from '../compute/idle-gpu.ts';
import { spoilGpu } from '../support/faulty-gpu.ts';

vi.mock('../../src/engine/estimate.ts', () => ({ estimateSeconds: vi.fn() }));
vi.mock('../../src/compute/checks/index.ts', { spy: true });
vi.mock('../../src/compute/webgpu/timing.ts', { spy: true });
vi.mock('../../src/engine/tuning.ts', { spy: true });

const cache = mkdtempSync(join(tmpdir(), 'unbraid-'));
const trial = { settings: { steps: 1000 } };
const auto = (method, more = {}) => chooseBackend('auto', { method, threads: 1, ...more });

/** Milliseconds a step. The race is then only between these figures. */
function setPaces(paces) {
  estimateSeconds.mockImplementation(async () => paces[tf.getBackend()]);
  prepareChecks.mockResolvedValue([]);
  probe.mockResolvedValue(paces.probe ?? 5);
  tune.mockResolvedValue(null);
}

beforeAll(async () => {
  Object.assign(process.env, { XDG_CACHE_HOME: cache, UNBRAID_BACKEND: '' });
  await startBackend('webgpu');
});
afterEach(() => {
  vi.useRealTimers();
  vi.resetAllMocks();
  vi.restoreAllMocks();
});
afterAll(() => rmSync(cache, { recursive: true }));

test('auto passes over a software adapter, and no adapter is an error only if asked for', async () => {
  const { adapter } = await findAdapter({ orSoftware: true });
  const { detail } = await auto('a');
  expect(detail).toContain(isSoftware(adapter) ? 'software adapter' : 'timed before training');

  vi.spyOn(navigator.gpu, 'requestAdapter').mockResolvedValue(null);
  await expect(chooseBackend('webgpu', {})).rejects.toThrow('WebGPU offers no adapter');
  expect((await auto('a')).detail).toContain('no adapter');
});

test('the self-test takes every op, and sees a tanh that is out by a hundredth', async () => {
  onTestFinished(spoilGpu('wrong'));
  const { name, notice } = await chooseBackend('webgpu', { threads: 1 });
  expect([name, tf.getBackend()]).toEqual(['wasm', 'wasm']);
  expect(notice).toMatch(/wrong answers in its self-test \(linear .* is -?0.99, not -?1\)/);

  const opsOf = (names) => new Set(names.map((text) => text.split(/\W/)[0]));
  const checks = await prepareChecks.mock.results[0].value;
  const fused = tf.getKernelsForBackend('wasm').map(({ kernelName }) => kernelName);
  const untested = fused.filter(
    (op) =>
      /^[a-z](?!.*Backward)/.test(op) &&
      tf.getKernel(op, 'webgpu') &&
      !opsOf(checks.map((check) => check.name)).has(op),
  );
  expect(untested).toEqual([]);
  const faults = await faultsOf.mock.results[0].value;
  expect([...opsOf(faults)]).toEqual(['linear', 'gru']);
});

test('the faster backend wins, and is remembered for its method alone', async () => {
  onTestFinished(spoilGpu('none'));
  setPaces({ wasm: 30, webgpu: 12 });
  const won = { name: 'webgpu', detail: expect.stringContaining('12 ms on the GPU and 30 ms') };
  expect(await auto('quick', { trial })).toMatchObject(won);

  setPaces({ wasm: 30, webgpu: 31 });
  expect(await auto('slow')).toMatchObject({ name: 'wasm', timed: false });
  expect(await auto('slow', { trial })).toMatchObject({ name: 'wasm', timed: true });
  expect(tf.getBackend()).toBe('wasm');

  estimateSeconds.mockClear();
  prepareChecks.mockClear();
  expect(await auto('quick', { trial })).toMatchObject(won);
  expect(estimateSeconds).not.toHaveBeenCalled();
  expect(prepareChecks).toHaveBeenCalledOnce();
  expect(tune).toHaveBeenCalledTimes(2);
  expect(await auto('quick', { threads: 2 })).toMatchObject({ timed: false });
});

test("a GPU that won its race is passed over from when it fails the doctor's checks until it passes", async () => {
  onTestFinished(spoilGpu('none'));
  setPaces({ wasm: 30, webgpu: 12 });
  expect((await auto('checked', { trial })).name).toBe('webgpu');

  prepareChecks.mockResolvedValue([{}]);
  faultsOf.mockImplementation(async () => (tf.getBackend() === 'webgpu' ? ['gru'] : []));
  expect((await diagnose({ threads: 1 })).healthy).toBe(false);
  faultsOf.mockResolvedValue([]);
  expect((await auto('checked', { trial })).detail).toContain('gave wrong answers');
  expect((await diagnose({ threads: 1 })).healthy).toBe(true);
  expect((await auto('checked', { trial })).name).toBe('webgpu');
});

test('a GPU that is hopeless at one layer is spared the rest of the race', async () => {
  onTestFinished(spoilGpu('none'));
  setPaces({ wasm: 30, webgpu: 12, probe: 400 });
  const lost = { name: 'wasm', detail: expect.stringContaining('too slow to wait for') };
  expect(await auto('hopeless', { trial })).toMatchObject(lost);
  expect(prepareChecks).not.toHaveBeenCalled();
  expect(await auto('hopeless')).toMatchObject(lost);
});

/** A GPU whose every wait takes what `msOf` says of the current tiling, on a made-up clock. */
async function pacedGpu(msOf) {
  const gpu = await startGpu();
  let now = 0;
  skipTheWork();
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  return { ...gpu, caughtUp: vi.fn(async () => void (now += msOf(tiling))) };
}

test('the fastest tiling is kept and remembered, if it clearly is', async () => {
  onTestFinished(spoilGpu('none'));
  const gaining = (gain) => pacedGpu(({ enoughGroups }) => 30 - gain * (enoughGroups === 1024));
  await tune(await gaining(1), { anew: true });
  expect(tiling).toEqual(TILINGS[0]);
  await tune(await gaining(10), { anew: true });
  expect(tiling.enoughGroups).toBe(1024);

  const again = await gaining(0);
  expect(tiling).toEqual(TILINGS[0]);
  await tune(again);
  expect(tiling.enoughGroups).toBe(1024);
  expect(again.caughtUp).not.toHaveBeenCalled();
});

test('neither a software adapter nor a very slow GPU is tuned', async () => {
  onTestFinished(spoilGpu('none'));
  const slow = await pacedGpu(() => 500);
  expect(await tune(slow, { anew: true })).toBeNull();
  expect(slow.caughtUp).toHaveBeenCalledTimes(3);
  const software = { ...(await pacedGpu(() => 1)), adapter: { info: { device: 'llvmpipe' } } };
  expect(await tune(software, { anew: true })).toBeNull();
  expect(software.caughtUp).not.toHaveBeenCalled();
});

/** A GPU that answers nothing, on a clock that the test moves. */
async function silentGpu() {
  onTestFinished(spoilGpu('none'));
  const gpu = await startGpu();
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'performance'] });
  vi.spyOn(GPUQueue.prototype, 'onSubmittedWorkDone').mockReturnValue(new Promise(() => {}));
  return gpu;
}

test('a GPU that is slow in the race is given up', async () => {
  const gpu = await silentGpu();
  const racing = unlessSlow(gpu, 3000, gpu.caughtUp);
  vi.advanceTimersByTime(3000);
  expect(await racing).toBeNull();
});

test('a wait on the GPU has a deadline', async () => {
  const gpu = await silentGpu();
  const [waiting, failed] = [gpu.caughtUp(), vi.fn()];
  waiting.catch(failed);
  await vi.advanceTimersByTimeAsync(19_000);
  expect(failed).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1000);
  await expect(waiting).rejects.toThrow('The GPU did not answer for 20 seconds');
});

test('so has the wait for a device', async () => {
  onTestFinished(spoilGpu('none'));
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'performance'] });
  const asked = vi.spyOn(GPUAdapter.prototype, 'requestDevice');
  asked.mockImplementation(() => new Promise(() => setImmediate(vi.advanceTimersByTime, 20_000)));
  expect((await chooseBackend('webgpu', { threads: 1 })).notice).toContain('in 20 seconds');
  asked.mockRestore();
});
