/** Drives the studio as a user would, and looks into its database as no user would. */
import { expect } from '@playwright/test';
import { tinyRunFile } from './tiny-run.ts';

/** For a run that must still be training whenever the test gets round to it. */
export const ENDLESS = 1_000_000;

/** Opens the Train page. `backend` is chosen as if on an earlier visit. */
export async function visit(page, { backend = undefined, url = './' } = {}) {
  if (backend) {
    await page.addInitScript((choice) => localStorage.setItem('unbraid.backend', choice), backend);
  }
  await page.goto(`${url}#/train`);
  await expect(page.getByRole('heading', { name: 'Runs' })).toBeVisible();
}

/** After a tiny run is added, since the first screen would time a full-size one on the slow adapter. */
export async function chooseWebGpu(page) {
  await page.locator('.machine').click();
  await page.getByRole('dialog').getByText('WebGPU', { exact: true }).click();
  await page.keyboard.press('Escape');
}

export async function openFile(page, buffer, name = 'tiny.unbraid') {
  const file = { name, mimeType: 'application/octet-stream', buffer };
  await page.locator('.runs input[type=file]').setInputFiles(file);
}

/** Adds a paused run on the toy corpus at step 0. The options are `tinyRun`'s. */
export async function addTinyRun(page, options = {}) {
  await openFile(page, await tinyRunFile(options));
  await expect(selectedRun(page)).toContainText(options.name ?? 'Tiny');
}

/** A tiny run that has been played to its end, with all its frames. */
export async function finishTinyRun(page, options = {}) {
  await addTinyRun(page, options);
  await play(page);
  await expectStatus(page, 'finished');
  const last = await shownStep(page);
  await expect.poll(async () => (await stored(page, 'frames')).map((f) => f.step)).toContain(last);
}

export const selectedRun = (page) => page.locator('.run[data-selected]');
export const notices = (page) => page.getByRole('region', { name: 'Notices' });
export const play = (page) => page.getByRole('button', { name: 'Play', exact: true }).click();

export async function pause(page) {
  await page.getByRole('button', { name: 'Pause', exact: true }).click();
  await expectStatus(page, 'paused');
}

export function expectStatus(page, status) {
  return expect(selectedRun(page)).toHaveAttribute('data-status', status);
}

export async function shownStep(page) {
  const text = await page.getByTestId('standing').locator('strong').textContent();
  return Number(text.replace(/\D/g, ''));
}

export const expectStep = (page, step) => expect.poll(() => shownStep(page)).toBe(step);

export async function expectTrainingPast(page, step) {
  await expectStatus(page, 'training');
  await expect.poll(() => shownStep(page), { intervals: [100] }).toBeGreaterThan(step);
}

/** Takes one step, which saves. Gives the step that was saved. */
export async function stepAndSave(page) {
  const step = (await shownStep(page)) + 1;
  await page.getByRole('button', { name: 'Step', exact: true }).click();
  await expect.poll(async () => (await newestCheckpoint(page))?.step).toBe(step);
  await expect.poll(() => shownStep(page)).toBe(step);
  return step;
}

/** Plays for a few steps and pauses, which saves. Gives the step that was saved. */
export async function trainAndSave(page) {
  const from = await shownStep(page);
  await play(page);
  await expectTrainingPast(page, from + 2);
  await pause(page);
  return shownStep(page);
}

/** Every value in one of the database's stores. */
export function stored(page, store) {
  return page.evaluate(async (name) => {
    const resultOf = (request) =>
      new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      });
    const database = await resultOf(indexedDB.open('unbraid'));
    const values = await resultOf(database.transaction(name).objectStore(name).getAll());
    database.close();
    return values;
  }, store);
}

/** The checkpoint that was saved last, of any run. `checksums` are those of its numbers. */
export async function newestCheckpoint(page) {
  return (await stored(page, 'manifests'))
    .filter(({ owner }) => owner.startsWith('run/'))
    .map(({ header, checksums, owner, serial }) => ({
      ...JSON.parse(header),
      ...{ owner, serial, checksums: checksums.slice(1) },
    }))
    .sort((a, b) => a.savedAt - b.savedAt)
    .at(-1);
}

/** The page's newest worker of this name: trainer, storage or analysis. */
export async function workerNamed(page, name) {
  let found;
  await expect
    .poll(async () => {
      // A processor thread that is waiting for work answers nothing.
      const silence = new Promise((resolve) => setTimeout(resolve, 5000));
      const answers = page.workers().map(async (worker) => {
        const answer = await worker.evaluate(() => self.name).catch(() => null);
        return answer === name ? worker : silence;
      });
      return (found = await Promise.race([silence, ...answers]));
    })
    .toBeDefined();
  return found;
}
