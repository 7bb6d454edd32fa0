/** A GPU that is wrong, slow, silent or lost, in the page and on the command line. */
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { readRunFile } from '../../src/storage/run-file.ts';
import { beforeWorkerStarts } from '../support/faults.ts';
import { spoilGpu } from '../support/faulty-gpu.ts';
import {
  addTinyRun,
  chooseWebGpu,
  expectStatus,
  expectTrainingPast,
  newestCheckpoint,
  notices,
  play,
  visit,
} from '../support/studio.ts';
import { openSaved, tinyRun, tinyRunFile } from '../support/tiny-run.ts';

const RUN = { preset: 'seq2seq', steps: 6, batchSize: 4 };
const WRONG = /wrong answers in its self-test.*The processor is used instead/;

/** Each fault, and what a user who has chosen WebGPU is told. */
const FAULTS = [
  ['idle', WRONG],
  ['wrong', WRONG],
  ['garbled', /loss was NaN.*In case the GPU is at fault.*step 0 on the processor/],
  ['lost', /GPU was lost.*on a new device.*GPU was lost.*on the processor/s],
  ['silent', /did not answer for 20 seconds.*on a new device.*on the processor/s],
];

test.describe('in the page', () => {
  async function playOn(page, fault, settings = RUN) {
    await beforeWorkerStarts(page, 'trainer', `() => (${spoilGpu})('${fault}')`);
    // The first screen would time a full-size run, so the tiny one is added before it shows.
    await visit(page, { backend: 'wasm' });
    await addTinyRun(page, settings);
    await chooseWebGpu(page);
    await play(page);
  }

  for (const [fault, words] of FAULTS) {
    test(`a run ends on the processor if the GPU is ${fault}`, async ({ page }) => {
      await playOn(page, fault);
      await expectStatus(page, 'finished');
      await expect(notices(page)).toContainText(words);
      await expect(page.locator('.machine')).toContainText('WebAssembly');
      expect((await newestCheckpoint(page)).step).toBe(RUN.steps);
    });
  }

  /** A first visit, with nothing chosen. It prints its time, which docs/performance.md quotes. */
  async function trainByDefault(page, fault) {
    await beforeWorkerStarts(page, 'trainer', `() => (${spoilGpu})('${fault}')`);
    await visit(page);
    await page.getByRole('button', { name: 'Train a model' }).click();
    const start = Date.now();
    await expectTrainingPast(page, 149);
    console.log(
      `Step 150 came ${Math.round((Date.now() - start) / 1000)} s after the first click.`,
    );
    await expect(page.locator('.machine')).toContainText('WebAssembly');
  }

  test('a first visit passes over a slow GPU, and the user sees why', async ({ page }) => {
    await trainByDefault(page, 'none');
    await page.locator('.machine').click();
    await expect(page.getByRole('dialog')).toContainText(/on WebAssembly.*ms on the processor/);
    await expect(notices(page)).toBeEmpty();
  });

  test('a first visit passes over a GPU that computes nothing', async ({ page }) => {
    await trainByDefault(page, 'idle');
    // On a busy machine it may be given up as slow before it has answered.
    await page.locator('.machine').click();
    await expect(page.getByRole('dialog')).toContainText(
      /could not be used|failed its test|too slow/,
    );
  });

  test('the learning rate is blamed once the processor agrees', async ({ page }) => {
    await playOn(page, 'none', { ...RUN, steps: 200, learningRate: 10, clip: 0 });
    await expectStatus(page, 'failed');
    await expect(notices(page)).toContainText(/GPU is at fault.*Fork at a lower learning rate/);
  });
});

test.describe('on the command line', () => {
  function unbraid(fault, ...args) {
    const preloads = ['--import', 'tsx', '--import', './test/support/with-faulty-gpu.ts'];
    const XDG_CACHE_HOME = test.info().outputPath('cache');
    const env = { ...process.env, GPU_FAULT: fault, UNBRAID_BACKEND: '', XDG_CACHE_HOME };
    const command = [...preloads, 'src/cli/main.ts', ...args];
    return spawnSync(process.execPath, command, { env, encoding: 'utf8' });
  }

  async function trainOn(fault, backend, settings = RUN) {
    const path = test.info().outputPath('tiny.unbraid');
    writeFileSync(path, await tinyRunFile(settings));
    const flags = ['--resume', path, '--out', path, '--frames', '0', '--backend', backend];
    return { ...unbraid(fault, 'train', ...flags), saved: readRunFile(readFileSync(path), path) };
  }

  for (const [fault, words] of FAULTS) {
    test(`a run ends with the processor's weights if the GPU is ${fault}`, async () => {
      const { status, stderr, saved } = await trainOn(fault, 'webgpu');
      expect(stderr).toMatch(words);
      expect(stderr).not.toContain('learningRate');
      expect(status).toBe(0);
      const unbroken = await openSaved(await tinyRun(RUN));
      while (!unbroken.finished) unbroken.takeStep();
      expect(saved.checkpoint).toEqual(await unbroken.checkpoint());
    });
  }

  test('a slow GPU loses the race, and the user sees why', async () => {
    const { status, stderr } = await trainOn('none', 'auto');
    expect(stderr).toMatch(/Timing the processor and the GPU.*with wasm .*ms on the processor/s);
    expect(status).toBe(0);
  });

  test('the learning rate is blamed once the processor agrees', async () => {
    const wild = { ...RUN, steps: 200, learningRate: 10, clip: 0 };
    const { status, stderr } = await trainOn('none', 'webgpu', wild);
    expect(stderr).toMatch(/GPU is at fault.*with wasm.*Try --set learningRate/s);
    expect(status).toBe(1);
  });

  for (const [command, ...rest] of [
    ['evaluate', '--limit', '10', '--no-extra-probes'],
    ['swap', 'So the king sees gold.', 'A dog finds bread.'],
  ]) {
    test(`${command} gives the processor's answer if the GPU keeps being lost`, async () => {
      const path = test.info().outputPath('tiny.unbraid');
      writeFileSync(path, await tinyRunFile({ ...RUN, preset: 'adnet' }));
      const on = (backend) => unbraid('fickle', command, path, ...rest, '--backend', backend);
      const { status, stdout, stderr } = on('webgpu');
      expect(stderr).toMatch(/GPU was lost.*on a new device.*GPU was lost.*on the processor/s);
      expect([status, stdout]).toEqual([0, on('wasm').stdout]);
    });
  }

  test('doctor names the kernels that are wrong', () => {
    const { status, stdout } = unbraid('wrong', 'doctor');
    const [processor, gpu] = stdout.split('GPU (webgpu)');
    expect(processor).toMatch(/(\d\d+) of \1 pass.*a classroom step: \d/s);
    expect(gpu).toMatch(/intel, gen-12lp.*maxBufferSize: \d+.*FAILED: gru.*wasm is the one/s);
    expect(gpu).not.toContain('FAILED: embedding');
    expect(status).toBe(1);
  });
});
