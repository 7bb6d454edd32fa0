/** What release 1.0.0 stored. Every later release must pass this test with the same fixtures. */
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { restoreDatabase } from '../support/database-dump.ts';
import {
  expectStatus,
  notices,
  openFile,
  play,
  selectedRun,
  shownStep,
  visit,
} from '../support/studio.ts';

const fixture = (name) => readFileSync(new URL(`../fixtures/version-1/${name}`, import.meta.url));

test('the database, a run file and the link of version 1 open and train', async ({ page }) => {
  const expectToResume = async (name) => {
    await expect(selectedRun(page)).toContainText(name);
    expect(await shownStep(page)).toBe(5);
    await play(page);
    await expectStatus(page, 'finished');
  };
  await page.goto('./icon.svg');
  await page.evaluate(restoreDatabase, String(fixture('database.json')));
  await visit(page, { backend: 'wasm' });
  await expectToResume('classroom');

  await openFile(page, fixture('adnet.unbraid'));
  await expectToResume('adnet');

  await page.goto(`./${new URL(String(fixture('link.txt'))).hash}`);
  await page.getByRole('button', { name: 'Start this run' }).click();
  await expect(selectedRun(page)).toContainText('Bible');
  await expectStatus(page, 'finished');
  expect(await shownStep(page)).toBe(3);
  await expect(notices(page)).toBeEmpty();
});
