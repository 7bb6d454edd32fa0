/** What goes wrong with storage, other tabs, files and links. */
import { readFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import { linkFor } from '../../src/storage/link.ts';
import { readRunFile } from '../../src/storage/run-file.ts';
import { beforeWorkerStarts } from '../support/faults.ts';
import { withEdited } from '../support/spoil.ts';
import {
  addTinyRun,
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
  trainAndSave,
  visit,
} from '../support/studio.ts';
import { tinyRunFile } from '../support/tiny-run.ts';

const press = (within, name) => within.getByRole('button', { name, exact: true }).click();

async function savedAsFile(page) {
  const download = page.waitForEvent('download');
  await press(notices(page), 'Save as a file');
  return readRunFile(await readFile(await (await download).path()), 'download');
}

test('when storage is full, a run is offered as a file and goes on in memory', async ({
  page,
  context,
  baseURL,
}) => {
  await visit(page, { backend: 'wasm' });
  const tools = await context.newCDPSession(page);
  const { origin } = new URL(baseURL);
  const setQuota = (quotaSize) =>
    tools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize });
  await setQuota(4 * 2 ** 20);
  await addTinyRun(page, { steps: ENDLESS });
  const good = await newestCheckpoint(page);
  const fill = () =>
    page.evaluate(async () => {
      const request = indexedDB.open('ballast');
      request.onupgradeneeded = () =>
        request.result.createObjectStore('s', { autoIncrement: true });
      await new Promise((resolve) => (request.onsuccess = resolve));
      for (let stuffed = true; stuffed;) {
        const writing = request.result.transaction('s', 'readwrite');
        writing.objectStore('s').add(crypto.getRandomValues(new Uint8Array(65_536)));
        stuffed = await new Promise((resolve) => {
          writing.oncomplete = () => resolve(true);
          writing.onabort = () => resolve(false);
        });
      }
      request.result.close();
    });
  await fill();

  const first = await trainAndSave(page);
  await expect(notices(page)).toContainText('could not be saved, because storage is full');
  expect((await savedAsFile(page)).checkpoint.step).toBe(first);
  expect(await trainAndSave(page)).toBeGreaterThan(first);
  expect(await newestCheckpoint(page)).toEqual(good);

  await setQuota(undefined);
  await page.evaluate(() => void indexedDB.deleteDatabase('ballast'));
  await stepAndSave(page);
});

test('where storage is refused, runs go on in memory, and the page says so', async ({ page }) => {
  await beforeWorkerStarts(page, 'storage', () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('The user denied permission.', 'SecurityError');
    };
  });
  await visit(page, { backend: 'wasm' });
  await expect(notices(page)).toContainText('Runs last only until this tab closes');
  await addTinyRun(page, { steps: ENDLESS });
  const step = await trainAndSave(page);
  await expect(notices(page)).toContainText('"Tiny" is only in memory');
  expect((await savedAsFile(page)).checkpoint.step).toBe(step);
  expect(await page.evaluate(() => indexedDB.databases())).toEqual([]);
});

test('a damaged checkpoint is found, and the one before it is used', async ({ page }) => {
  await visit(page, { backend: 'wasm' });
  await addTinyRun(page);
  await stepAndSave(page);
  await stepAndSave(page);
  const { owner, serial, checksums } = await newestCheckpoint(page);
  await page.evaluate(
    async (key) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = resolve));
      const database = (await done(indexedDB.open('unbraid'))).target.result;
      const chunks = database.transaction('chunks', 'readwrite').objectStore('chunks');
      const chunk = (await done(chunks.get(key))).target.result;
      new Uint8Array(chunk)[1000] ^= 1;
      chunks.put(chunk, key);
      await new Promise((resolve) => (chunks.transaction.oncomplete = resolve));
    },
    [owner, serial, 0],
  );

  await page.reload();
  await expect(notices(page)).toContainText('was damaged, so the run is back at step 1');
  await expect.poll(() => shownStep(page)).toBe(1);
  await stepAndSave(page);
  expect(await newestCheckpoint(page)).toMatchObject({ step: 2, checksums });
});

test('of two tabs one writes and the other watches, and an upgrade hangs neither', async ({
  page,
  context,
}) => {
  await visit(page, { backend: 'wasm' });
  await addTinyRun(page, { steps: ENDLESS });
  await stepAndSave(page);
  await play(page);
  await expectTrainingPast(page, 1);

  const other = await context.newPage();
  await visit(other);
  await expectStatus(other, 'watching');
  const seen = await shownStep(other);
  await expect.poll(() => shownStep(other)).toBeGreaterThan(seen);
  await expect(other.getByRole('button', { name: /^(Play|Step)$/ })).toHaveCount(0);

  await pause(page);
  await expectStatus(other, 'paused');
  expect(await shownStep(other)).toBe(await shownStep(page));
  await play(other);
  await expectStatus(page, 'watching');
  // Until it has read its checkpoint, an upgrade would rightly stop it.
  await expectTrainingPast(other, await shownStep(other));

  const version = await page.evaluate(async () => {
    const request = indexedDB.open('unbraid', 1000);
    await new Promise((resolve) => (request.onsuccess = resolve));
    return request.result.version;
  });
  expect(version).toBe(1000);
  for (const tab of [page, other]) await expect(notices(tab)).toContainText('can no longer save');
  await pause(other);
  expect((await savedAsFile(other)).checkpoint.step).toBe(await shownStep(other));
});

test('a bad run file or link is refused in plain words, and changes nothing', async ({
  page,
  baseURL,
}) => {
  await visit(page, { backend: 'wasm' });
  const file = await tinyRunFile();
  const manifest = (edit) => withEdited(file, 'manifest.json', edit);
  for (const [name, bytes, refusal] of [
    ['cut', file.subarray(0, file.length >> 1), 'is cut off'],
    ['newer', manifest((m) => (m.version = 2)), 'comes from a newer Unbraid'],
    ['huge', manifest((m) => (m.run.name = ' '.repeat(2 ** 21))), 'is too large'],
    ['nonsense', Buffer.from('Not a zip at all.'), 'is not an Unbraid run file'],
  ]) {
    await openFile(page, bytes, name);
    await expect(notices(page)).toContainText(`${name} ${refusal}`);
  }

  const link = linkFor({ corpusId: 'bible-1', preset: 'adnet', changes: { seed: 12 } }, baseURL);
  for (const [bad, refusal] of [
    [link.slice(0, -7), 'cut off'],
    [link.replace('link=1', 'link=2'), 'newer Unbraid'],
    [link + 'x'.repeat(5000), 'too long'],
    [link.replace('seed=12', 'seed=many'), 'seed must be a number'],
  ]) {
    await page.goto(bad);
    await expect(page.getByRole('dialog')).toContainText(refusal);
  }
  for (const store of ['runs', 'corpora', 'manifests']) {
    expect(await stored(page, store)).toEqual([]);
  }
});

test('storage is metered and asked to persist, and deleting can be undone', async ({ page }) => {
  await page.addInitScript(() => {
    let granted = false;
    StorageManager.prototype.persist = async () => (granted = true);
    StorageManager.prototype.persisted = async () => granted;
  });
  await visit(page, { backend: 'wasm' });
  await addTinyRun(page);
  for (let times = 0; times < 3; times++) await stepAndSave(page);
  const checkpoints = (await stored(page, 'manifests')).filter(({ owner }) => /^run/.test(owner));
  expect(checkpoints).toHaveLength(2);

  await page.locator('.machine').click();
  await expect(page.getByRole('dialog')).toContainText(/[1-9][\d.]* [kM]B of .* used/);
  await expect(page.getByRole('dialog')).toContainText('has promised to keep them');
  await page.keyboard.press('Escape');

  const remove = async () => {
    await press(page, 'Actions for Tiny');
    await page.getByRole('menuitem', { name: 'Delete' }).click();
    await expect(selectedRun(page)).toHaveCount(0);
  };
  await remove();
  await press(notices(page), 'Undo');
  await expectStatus(page, 'paused');
  expect(await stepAndSave(page)).toBe(4);

  await remove();
  await press(notices(page), 'Dismiss');
  await expect.poll(() => stored(page, 'runs')).toEqual([]);
  expect(await stored(page, 'frames')).toEqual([]);
  expect(await newestCheckpoint(page)).toBeUndefined();
});
