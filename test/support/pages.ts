/** What the tests of the comparison, the exports and the dialogs share. */
import { readFile } from 'node:fs/promises';
import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';
import Papa from 'papaparse';

export const button = (within, name) => within.getByRole('button', { name, exact: true });

/** A file's tests share the page that `start` is given, as a lecturer's actions do. */
export function sharePage(start, options = {}) {
  const errors = [];
  let page;
  test.describe.configure({ mode: 'serial' });
  test.beforeAll(async ({ browser }) => {
    page = await (await browser.newContext(options)).newPage();
    page.on('pageerror', (error) => errors.push(error.message));
    await start(page);
  });
  test.afterEach(() => expect(errors).toEqual([]));
  test.afterAll(() => page.context().close());
}

export function openPage(page, name) {
  return page.getByRole('navigation', { name: 'Pages' }).getByRole('link', { name }).click();
}

/** The bytes of the file that `act` makes the page hand over. */
export async function downloaded(page, act) {
  const [file] = await Promise.all([page.waitForEvent('download'), act()]);
  return readFile(await file.path());
}

/** `answer` is the button to press when the export says that it holds corpus text. */
export function exported(page, title, format, answer = undefined) {
  return downloaded(page, async () => {
    await button(page, `Export ${title}`).click();
    await page.getByRole('menuitem', { name: format }).click();
    if (answer) await button(page, answer).click();
  });
}

export function csvRows(bytes) {
  return Papa.parse(String(bytes), { header: true, dynamicTyping: true, skipEmptyLines: true })
    .data;
}

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => [id, ...nodes.map(({ html }) => html)])).toEqual([]);
}

/** Lists every request for another origin, and answers it from `files` or not at all. */
export async function watchRequests(context, baseURL, files = {}) {
  const requests = [];
  await context.route(
    (url) => url.origin !== new URL(baseURL).origin,
    (route) => {
      const url = route.request().url();
      requests.push(url);
      const headers = { 'Access-Control-Allow-Origin': '*' };
      return url in files ? route.fulfill({ json: files[url], headers }) : route.abort();
    },
  );
  return requests;
}
