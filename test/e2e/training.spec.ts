import { expect, test } from '@playwright/test';
import { filesOf, resourcesOf, TINY_BERT } from '../pretrained/support.ts';
import { inWorker } from '../support/faults.ts';
import {
  addTinyRun,
  chooseWebGpu,
  expectStatus,
  newestCheckpoint,
  notices,
  play,
  selectedRun,
  shownStep,
  stepAndSave,
  stored,
  visit,
} from '../support/studio.ts';

/** How many pixels of a map are coloured: its markers, and neither its ground nor its text. */
function markedPixels(map) {
  return map.locator('canvas').evaluate((canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, at) => at % 4 === 0 && Math.abs(red - data[at + 2]) > 80).length;
  });
}

for (const [backend, label] of [
  ['wasm', /WebAssembly: SIMD with FMA, (\d+ threads|one thread$)/],
  ['webgpu', /WebGPU: .+/],
]) {
  test(`a run learns on ${backend}, draws both maps, and goes on after a reload`, async ({
    page,
  }) => {
    await visit(page, backend === 'wasm' ? { backend } : {});
    await addTinyRun(page, { steps: 6, learningRate: 0.02 });
    if (backend === 'webgpu') await chooseWebGpu(page);
    await stepAndSave(page);

    await page.reload();
    await expectStatus(page, 'paused');
    expect(await shownStep(page)).toBe(1);
    await play(page);
    await expectStatus(page, 'finished');
    await expect(page.locator('.machine')).toHaveText(label);

    const [{ losses }] = await stored(page, 'histories');
    expect(losses.map(({ step }) => step)).toEqual([1, 2, 3, 4, 5, 6]);
    expect(losses.at(-1).losses.reconstruction).toBeLessThan(0.8 * losses[0].losses.reconstruction);
    for (const name of ['Style space', 'Content space']) {
      const map = page.getByRole('figure', { name });
      await expect.poll(() => markedPixels(map)).toBeGreaterThan(100);
    }
    await expect(notices(page)).toBeEmpty();
  });
}

/** As if the folder had been dropped on the Encoder field. */
function addTinyBert(page) {
  const files = Object.entries(filesOf(TINY_BERT)).map(([name, bytes]) => [name, [...bytes]]);
  return inWorker(
    page,
    'storage',
    (entries) => {
      for (const [index, [name, bytes]] of entries.entries()) {
        const request = { name: `tiny-bert/${name}`, bytes: Uint8Array.from(bytes) };
        const data = { type: 'call', id: -1 - index, name: 'addUserFile', request };
        self.dispatchEvent(new MessageEvent('message', { data }));
      }
    },
    files,
  );
}

test('with every method, the same seed gives the same bits, with or without a reload', async ({
  page,
}) => {
  const finish = async () => {
    await play(page);
    await expectStatus(page, 'finished');
    const { step, random, counters, checksums } = await newestCheckpoint(page);
    return { step, random, counters, checksums };
  };

  await visit(page, { backend: 'wasm' });
  await addTinyBert(page);
  const resources = resourcesOf(filesOf(TINY_BERT));
  const unbroken = new Map();
  for (const preset of ['classroom', 'adnet', 'style-embedding', 'seq2seq', 'pretrained']) {
    const encoder = './tiny-bert';
    await addTinyRun(page, { name: preset, preset, steps: 4, dropout: 0.1, encoder, resources });
    unbroken.set(`${preset} (2)`, await finish());
    await page.getByRole('button', { name: 'Reset', exact: true }).click();
    await expect(selectedRun(page)).toContainText(`${preset} (2)`);
    await stepAndSave(page);
  }

  await page.reload();
  for (const [name, expected] of unbroken) {
    await page.locator('.run').getByText(name).click();
    await expect(selectedRun(page)).toContainText(name);
    expect(await finish(), name).toEqual({ ...expected, step: 4 });
  }
});
