import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { selectedRun, shownStep, visit } from '../support/studio.ts';

const body = readFileSync(new URL('../fixtures/version-1/adnet.unbraid', import.meta.url));

test('a link opens a run file by its address, once the user agrees', async ({ page, context }) => {
  const asked = [];
  await context.route('https://raw.githubusercontent.com/**', (route) => {
    asked.push(route.request().url());
    const headers = { 'Access-Control-Allow-Origin': '*' };
    return route.fulfill(asked.length === 1 ? { status: 404, headers } : { body, headers });
  });
  await visit(page, { backend: 'wasm' });
  await page.goto('./#/train?run=https://github.com/a/b/blob/main/week1.unbraid');
  const open = page.getByRole('button', { name: 'Download and open' });
  await expect(open).toBeVisible();
  expect(asked).toEqual([]);

  await open.click();
  await expect(page.getByRole('dialog')).toContainText('the server answered 404');
  await open.click();
  await expect(selectedRun(page)).toContainText('adnet');
  expect(await shownStep(page)).toBe(5);
  expect(asked.at(-1)).toBe('https://raw.githubusercontent.com/a/b/main/week1.unbraid');
  await expect(page).toHaveURL(/#\/train$/);
});
