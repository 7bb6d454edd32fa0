/** What goes wrong with the device, the workers and the numbers. */
import { expect, test } from '@playwright/test';
import { writeRunFile } from '../../src/storage/run-file.ts';
import { beforeWorkerStarts, crash, inWorker } from '../support/faults.ts';
import {
  addTinyRun,
  chooseWebGpu,
  ENDLESS,
  expectStatus,
  expectTrainingPast,
  newestCheckpoint,
  notices,
  openFile,
  pause,
  play,
  selectedRun,
  shownStep,
  stepAndSave,
  stored,
  visit,
} from '../support/studio.ts';
import { tinyRun } from '../support/tiny-run.ts';

const machine = (page) => page.locator('.machine');

test('a GPU that fails is replaced, and one that keeps failing gives way to wasm', async ({
  page,
}) => {
  await beforeWorkerStarts(page, 'trainer', () => {
    const { requestDevice } = GPUAdapter.prototype;
    self.device = new Promise((resolve) => {
      GPUAdapter.prototype.requestDevice = function (options) {
        const device = requestDevice.call(this, options);
        resolve(device);
        return device;
      };
    });
  });
  await visit(page);
  await addTinyRun(page, { preset: 'seq2seq', steps: ENDLESS });
  await chooseWebGpu(page);
  await stepAndSave(page);

  await play(page);
  await expectTrainingPast(page, 1);
  await inWorker(page, 'trainer', async () => (await self.device).destroy());
  await expect(notices(page)).toContainText(/GPU was lost.*from step \d+ on a new device/);
  await expectTrainingPast(page, await shownStep(page));
  await pause(page);
  await expect(machine(page)).toContainText('WebGPU');

  await play(page);
  await expectStatus(page, 'training');
  await inWorker(page, 'trainer', async () => {
    (await self.device).createBuffer({ size: 4, usage: 0 });
  });
  await expect(notices(page)).toContainText(/GPU refused a command.*on a new device/);
  await expectStatus(page, 'training');
  await inWorker(page, 'trainer', async () => {
    const usage = GPUTextureUsage.TEXTURE_BINDING;
    (await self.device).createTexture({ size: [8192, 8192, 256], format: 'rgba32float', usage });
  });
  await expect(notices(page)).toContainText(/GPU ran out of memory.*on the processor/);
  await expect(machine(page)).toContainText(/WebAssembly.*the GPU kept failing/);
  await expectTrainingPast(page, (await newestCheckpoint(page)).step);
  await pause(page);

  // A failed device gives zeros, so a loss of zero would show that it had been believed.
  const [{ losses }] = await stored(page, 'histories');
  expect(losses.every((point) => point.losses.reconstruction > 0)).toBe(true);
});

for (const [lack, takeAway, explanation] of [
  [
    'WebGPU and relaxed SIMD',
    () => {
      delete WorkerNavigator.prototype.gpu;
      // 0xfd 0x85 0x02 is f32x4.relaxed_madd.
      const isRelaxed = (code) => code.some((_, i) => `${code.subarray(i, i + 3)}` === '253,133,2');
      const { validate, compile } = WebAssembly;
      WebAssembly.validate = (code) => !isRelaxed(code) && validate(code);
      WebAssembly.compile = (code) => compile(isRelaxed(code) ? new Uint8Array() : code);
    },
    /WebAssembly: SIMD, .*this browser has no WebGPU/,
  ],
  [
    'an adapter',
    () => (GPU.prototype.requestAdapter = async () => null),
    /WebAssembly: .*WebGPU offers no adapter/,
  ],
]) {
  test(`a browser without ${lack} trains all the same, and says how`, async ({ page }) => {
    await beforeWorkerStarts(page, 'trainer', takeAway);
    await visit(page);
    await addTinyRun(page);
    await stepAndSave(page);
    await expect(machine(page)).toContainText(explanation);
  });
}

test('a worker that dies or hangs is replaced, and the run goes on', async ({ page }) => {
  const expectRecovery = async (words) => {
    await expect(notices(page)).toContainText(words);
    await expectTrainingPast(page, await shownStep(page));
  };
  await visit(page, { backend: 'wasm' });
  await addTinyRun(page, { steps: ENDLESS });
  await stepAndSave(page);
  await play(page);
  await expectTrainingPast(page, 1);

  await crash(page, 'trainer');
  await expectRecovery(/The trainer crashed.*"Tiny" goes on from step [1-9]/);

  await crash(page, 'analysis');
  await expectRecovery(/The analysis worker crashed.*restarted/);

  // The storage worker dies in the middle of a save.
  await inWorker(page, 'storage', () => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      if (this.name !== 'manifests') return put.apply(this, args);
      reportError(new Error('injected'));
      return new Promise(() => {});
    };
  });
  await page.getByRole('button', { name: 'Pause', exact: true }).click();
  await expect(notices(page)).toContainText(/The storage worker crashed/);
  await expectStatus(page, 'paused');
  expect(await shownStep(page)).toBe((await newestCheckpoint(page)).step);

  await play(page);
  await expectTrainingPast(page, await shownStep(page));
  // The trainer hangs between two steps, when it has promised to be heard from soon.
  await inWorker(page, 'trainer', () => {
    const post = self.postMessage;
    self.postMessage = (message, options) => {
      post(message, options);
      if (message.patienceMs < 60_000) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    };
  });
  await expectRecovery(/The trainer stopped answering.*goes on from step [1-9]/);
  await pause(page);
  const last = await shownStep(page);
  await expect.poll(async () => (await stored(page, 'frames')).at(-1).step).toBe(last);
});

test('a loss that explodes or is NaN stops the run, which keeps its last good state', async ({
  page,
}) => {
  await visit(page, { backend: 'wasm' });
  await addTinyRun(page, { preset: 'adnet', steps: ENDLESS, learningRate: 10 });
  const good = await newestCheckpoint(page);
  await play(page);
  await expectStatus(page, 'failed');
  await expect(notices(page)).toContainText(/loss was .* last good state, at step 0, is kept/);
  expect(await newestCheckpoint(page)).toEqual(good);

  await notices(page).getByRole('button', { name: 'Fork at a lower learning rate' }).click();
  await expect(selectedRun(page)).toContainText('learning rate 0.005');
  await expectTrainingPast(page, 20);
  await pause(page);

  // A file can hold first moments this large, but the update that they make overflows.
  const spoilt = await tinyRun({ name: 'Spoilt' });
  for (const [name, { data }] of Object.entries(spoilt.checkpoint.method.optimiser)) {
    if (name.endsWith('.means')) data.fill(3e38);
  }
  await openFile(page, Buffer.from(writeRunFile(spoilt)));
  await expect(selectedRun(page)).toContainText('Spoilt');
  const imported = await newestCheckpoint(page);
  await play(page);
  await expect(notices(page)).toContainText(/"Spoilt" stopped. The \w+ loss was NaN/);
  expect(await newestCheckpoint(page)).toEqual(imported);
});

test('the screen is kept on while a run trains, and no longer', async ({ page }) => {
  await page.addInitScript(() => {
    self.locksHeld = 0;
    WakeLock.prototype.request = async () => {
      self.locksHeld++;
      return { release: async () => self.locksHeld-- };
    };
  });
  await visit(page, { backend: 'wasm' });
  await addTinyRun(page, { steps: ENDLESS });
  await play(page);
  await expectTrainingPast(page, 0);
  expect(await page.evaluate(() => self.locksHeld)).toBe(1);
  await pause(page);
  expect(await page.evaluate(() => self.locksHeld)).toBe(0);
});
