/** Bringing a corpus in: every way in, the preview and its corrections, and what is stored. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from '@playwright/test';
import { csv, lines, pairsOf, tsv } from '../corpus/pairs.ts';
import { beforeWorkerStarts } from '../support/faults.ts';
import { button, expectAccessible, watchRequests } from '../support/pages.ts';
import {
  expectTrainingPast,
  notices,
  pause,
  selectedRun,
  stored,
  workerNamed,
} from '../support/studio.ts';
import { tinyRunFile } from '../support/tiny-run.ts';

const HEAD = ['formal', 'informal'];
const pairs = pairsOf(200);
const side = (rows, index) => lines(rows.map((row) => row[index]));

async function open(page, name = 'data') {
  await page.addInitScript(() => localStorage.setItem('unbraid.backend', 'wasm'));
  await page.goto(`./#/${name}`);
  await expect(
    page.getByRole('heading', { name: name === 'data' ? 'Drop your text' : 'Runs' }),
  ).toBeVisible();
}

/** Saves the files, and drags what stands at their top level in from outside the browser. */
async function drop(page, contents) {
  for (const [name, text] of Object.entries(contents)) {
    const path = test.info().outputPath(name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  const tops = new Set(Object.keys(contents).map((name) => name.split('/')[0]));
  const files = [...tops].map((name) => test.info().outputPath(name));
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', { type, x: 640, y: 20, data });
  }
}

/** A style's sentences in train, valid and test. */
function expectSizes(page, style, sizes) {
  const header = page.getByRole('rowheader', { name: style, exact: true });
  const row = page.getByRole('table', { name: 'Styles' }).getByRole('row').filter({ has: header });
  return expect(row.locator('td:nth-of-type(-n+3)')).toHaveText(sizes.map(String));
}

test('a folder with three splits is dropped on any page, kept, renamed and deleted', async ({
  page,
}) => {
  await open(page, 'train');
  const parts = {
    train: pairs.slice(0, 150),
    valid: pairs.slice(150, 170),
    test: pairs.slice(170),
  };
  const files = Object.entries(parts).flatMap(([split, rows]) =>
    ['original', 'modern'].map((style, i) => [`plays/${split}.${style}.nltktok`, side(rows, i)]),
  );
  await drop(page, { ...Object.fromEntries(files), 'plays/.DS_Store': '\0' });
  await expectSizes(page, 'original', [150, 20, 30]);
  await expect(page.getByText('in 200 groups')).toBeVisible();
  await expectAccessible(page);
  expect(await stored(page, 'corpora')).toEqual([]);

  await button(page, 'Add corpus').click();
  await button(page, 'Rename').press('Enter');
  await expect(page.getByRole('dialog').getByLabel('Name', { exact: true })).toBeFocused();
  await page.keyboard.type('<b>Plays</b>\n');
  await expect(page.getByRole('heading', { name: '<b>Plays</b>' })).toBeVisible();
  await page.reload();
  await page.getByRole('button', { name: '<b>Plays</b>' }).click();
  await expectSizes(page, 'modern', [150, 20, 30]);
  await button(page, 'Delete').click();
  await expect.poll(() => stored(page, 'corpora')).toEqual([]);
  await expect(page.getByRole('heading', { name: 'Drop your text' })).toBeVisible();
  await expectAccessible(page);
});

test('a TSV of 200 pairs trains', async ({ page }) => {
  await open(page);
  await drop(page, { 'letters.tsv': tsv(pairs) });
  await expectSizes(page, 'source', [160, 20, 20]);
  await button(page, 'Add and train').click();
  await expectTrainingPast(page, 1);
  await expect(selectedRun(page)).toContainText('letters');
  await pause(page);
});

test('unequal and empty files name their cause, and can be got past', async ({ page }) => {
  await open(page);
  await drop(page, {
    'formal.txt': side(pairs, 0),
    'informal.txt': side(pairs.toSpliced(41, 1), 1),
    'slang.txt': '',
  });
  await expect(page.getByRole('alert')).toContainText('slang.txt is empty');
  await button(page, 'Go on without it').click();
  await expect(page.getByRole('alert')).toContainText(
    /200 lines but informal.txt has 199.*line 42/,
  );
  await expect(button(page, 'Add corpus')).toBeDisabled();
  await button(page, 'Go on without pairs').click();
  await expect(page.getByText('399 without pairs')).toBeVisible();
  await drop(page, { 'informal.txt': side(pairs, 1) });
  await expect(page.getByText('in 200 groups')).toBeVisible();
});

test("a CSV's encoding, columns and classes are corrected in the preview", async ({ page }) => {
  await open(page);
  const rows = pairs.map(([text], i) => [
    text,
    ['Aldo', 'Bix'][i % 2],
    ['Rome', 'Oslo'][(i >> 1) % 2],
    i % 5,
  ]);
  const buffer = Buffer.from(
    csv([['review', 'shop', 'city', 'mark'], ...rows], { delimiter: ';' }),
  );
  await page
    .locator('.data input[multiple]')
    .setInputFiles({ name: 'reviews.csv', mimeType: 'text/csv', buffer });
  await expect(page.getByRole('alert')).toContainText('Choose the label column');
  await page.getByLabel('Role of mark').selectOption('Style label');
  await expectSizes(page, '4', [32, 4, 4]);
  await page.getByLabel('Cut the labels at').fill('4');
  await page.keyboard.press('Enter');
  await page.getByLabel('Name for under 4').fill('poor');
  await page.keyboard.press('Enter');
  await expectSizes(page, 'poor', [128, 16, 16]);
  await page.getByLabel('Role of shop').selectOption('Style label');
  await expectSizes(page, 'Aldo', [80, 10, 10]);
  await page.getByLabel('Encoding').selectOption('windows-1252');
  await expect(page.getByRole('table', { name: 'First rows' })).toContainText('Ã');
});

test('text is pasted as a table, or a style at a time', async ({ page }) => {
  await open(page);
  await page.evaluate(
    (text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    },
    tsv([HEAD, ...pairs.slice(0, 30)]),
  );
  await expectSizes(page, 'formal', [24, 3, 3]);
  await button(page, 'Discard').click();

  for (const [index, style] of ['stiff', 'easy'].entries()) {
    await button(page, 'Paste text').click();
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('Text', { exact: true }).fill(side(pairs.slice(0, 20), index));
    await dialog.getByLabel('Style').fill(style);
    await button(dialog, 'Read it').click();
  }
  await expectSizes(page, 'easy', [16, 2, 2]);

  await button(page, 'Paste text').click();
  await page.getByLabel('Text', { exact: true }).fill(side(pairs.slice(20, 30), 1));
  await page.getByRole('dialog').getByLabel('Style').fill('easy');
  await button(page, 'Read it').click();
  await expect(page.getByRole('status')).toHaveText('Read 50 sentences in 2 styles.');
});

test('the catalogue downloads, holds files to their checksums, and can be cancelled', async ({
  page,
  baseURL,
}) => {
  // The worker's requests are turned to this site, so that none can leave the machine.
  const outside = await watchRequests(page.context(), baseURL);
  const mirror = () => {
    const { fetch, origin } = self;
    self.fetch = (url, options) =>
      fetch(url.replace(/^https:..[^/]+/, `${origin}/mirror`), options);
  };
  await beforeWorkerStarts(page, 'importer', mirror);
  await page.context().route('**/mirror/**', (route) => {
    const url = route.request().url();
    if (!url.includes('GITenberg'))
      return route.fulfill({ body: side(pairs, Number(url.endsWith('news.txt'))) });
  });
  await open(page);

  await button(page, 'Download Six novelists').click();
  await button(page, 'Cancel').click();
  await button(page, 'Download Shakespeare').click();
  await expect(page.getByRole('alert')).toContainText('its sha256 differs');
  await button(page, 'Discard').click();
  await button(page, 'Download Headlines').click();
  await expectSizes(page, 'news', [160, 20, 20]);
  await expect(page.getByText('Fu, Tan, Peng')).toContainText('No licence is stated');
  await button(page, 'Add corpus').click();
  await expect(button(page, 'Rename')).toBeVisible();
  await page.reload();
  await page.getByRole('button', { name: /^Headlines/ }).click();
  await expectSizes(page, 'news', [160, 20, 20]);
  await expect(page.getByText('Fu, Tan, Peng')).toContainText('No licence is stated');
  expect(outside).toEqual([]);
});

test('a dropped run is opened, whatever it is called', async ({ page }) => {
  await open(page);
  await drop(page, { 'run.zip': await tinyRunFile() });
  await expect(selectedRun(page)).toContainText('Tiny');
});

const styleNames = (page) => page.getByRole('table', { name: 'Styles' }).getByRole('rowheader');

test("a second author's folder joins the first, and a namesake is not lost", async ({ page }) => {
  await open(page);
  const book = (from, to, index) => side(pairs.slice(from, to), index);
  await drop(page, { 'wells/35.txt': book(0, 40, 0), 'wells/36.txt': book(40, 90, 0) });
  await expect(page.getByLabel('Read wells/36.txt')).toBeChecked();
  await drop(page, { 'austen/158.txt': book(100, 170, 1) });
  await expect(styleNames(page)).toHaveText(['austen', 'wells']);
  await expect(notices(page)).toContainText('joined those in the preview');
  await button(page, 'Discard').click();
  await expect(notices(page)).toBeEmpty();

  await drop(page, { 'book.txt': book(0, 40, 0) });
  await expect(page.getByRole('alert')).toContainText('only one style');
  const other = {
    name: 'book.txt',
    mimeType: 'text/plain',
    buffer: Buffer.from(book(100, 170, 1)),
  };
  await page.locator('.data input[multiple]').setInputFiles(other);
  await expect(notices(page)).toContainText('The new book.txt took the place of the old.');
  await button(page, 'Keep both').click();
  await expect(page.getByText('110 without pairs')).toBeVisible();
});

test('five rows are not offered for training, on any page', async ({ page }) => {
  await open(page);
  await drop(page, { 'few.tsv': tsv([HEAD, ...pairs.slice(0, 5)]) });
  const words = 'at least 10 different sentences of each style';
  await expect(page.getByRole('alert')).toContainText(words);
  await expect(button(page, 'Add and train')).toBeDisabled();
  await button(page, 'Add corpus').click();
  await expect(button(page, 'Train')).toBeDisabled();
  await expect(page.getByRole('alert')).toContainText(words);
  await button(page, 'Set up a run').click();
  await expect(page.locator('.setup')).toContainText(words);
});

test('corrections outlast each other, and the last is stored by one click', async ({ page }) => {
  await open(page);
  const rows = pairs.map(([text], i) => [
    text,
    ['Aldo', 'Bix'][i % 2],
    ['Rome', 'Oslo'][(i >> 1) % 2],
  ]);
  const file = { 'reviews.csv': csv([['review', 'label', 'city'], ...rows]) };
  await drop(page, file);
  await page.getByLabel('Name for Aldo').fill('first');
  await page.keyboard.press('Enter');
  await expect(styleNames(page)).toHaveText(['first', 'Bix']);
  await page.getByLabel('Role of city').selectOption('Style label');
  await expect(styleNames(page)).toHaveText(['Oslo', 'Rome']);
  await page.getByLabel('Role of label').selectOption('Style label');
  await expect(styleNames(page)).toHaveText(['first', 'Bix']);

  await page.getByLabel('Name for Bix').fill('second');
  await button(page, 'Add corpus').click();
  await expect(button(page, 'Rename')).toBeVisible();
  await expect(styleNames(page)).toHaveText(['first', 'second']);
});

test('figures from before a correction are marked as out of date', async ({ page }) => {
  // The importer holds back its second check until the test lets it go.
  await beforeWorkerStarts(page, 'importer', () => {
    const post = self.postMessage.bind(self);
    let checks = 0;
    self.postMessage = (message, options) => {
      if (message.result?.artefacts && ++checks === 2) self.letGo = () => post(message, options);
      else post(message, options);
    };
  });
  await open(page);
  await drop(page, { 'letters.tsv': tsv([HEAD, ...pairs]) });
  await expect(page.getByText('in 200 groups')).toBeVisible();
  await page.getByLabel('Pairs', { exact: true }).selectOption('No pairs');
  await expect(page.getByRole('heading', { name: 'First sentences' })).toBeVisible();
  await expect(page.locator('.data-check')).toContainText(/Out of date.*in 200 groups/);
  const importer = await workerNamed(page, 'importer');
  await expect.poll(() => importer.evaluate(() => 'letGo' in self)).toBe(true);
  await importer.evaluate(() => self.letGo());
  await expect(page.locator('.data-check')).toContainText('400 without pairs');
  await expect(page.getByText('Out of date')).toBeHidden();
});

test('a corpus that is added twice says so, and offers its new name', async ({ page }) => {
  await open(page);
  for (const name of ['letters.tsv', 'notes.tsv']) {
    await drop(page, { [name]: tsv([HEAD, ...pairs]) });
    await button(page, 'Add corpus').click();
    await expect(page.getByRole('heading', { name: 'letters' })).toBeVisible();
  }
  await expect(notices(page)).toContainText('here already, as "letters"');
  await button(page, 'Call it "notes"').click();
  await expect(page.getByRole('heading', { name: 'notes' })).toBeVisible();
});
