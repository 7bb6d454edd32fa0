import { expect, test } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { readSafetensors } from '../../src/support/safetensors.ts';
import { filesOf, TINY_BERT } from '../pretrained/support.ts';
import { button, downloaded, expectAccessible, watchRequests } from '../support/pages.ts';
import { addTinyRun, expectStatus, finishTinyRun, play, visit } from '../support/studio.ts';
import { TINY, toyCorpus } from '../support/toy-corpus.ts';

const linesOf = (bytes) => strFromU8(bytes).split('\n').slice(0, -1);
const textFile = (name, buffer) => ({ name, mimeType: 'text/plain', buffer });

test('a researcher takes vectors, weights and rewrites, and nothing leaves the machine', async ({
  page,
  context,
  baseURL,
}) => {
  const outgoing = await watchRequests(context, baseURL);
  const sent = [];
  context.on('request', (request) => {
    if (request.method() !== 'GET' || new URL(request.url()).search) sent.push(request.url());
  });
  await visit(page);
  await finishTinyRun(page, { steps: 10 });
  await button(page, 'Actions for Tiny').click();
  await page.getByRole('menuitem', { name: 'Export' }).click();
  const dialog = page.getByRole('dialog');
  const take = async () =>
    unzipSync(await downloaded(page, () => button(dialog, 'Download').click()));
  const quotes = (files) =>
    Object.values(files).some((bytes) =>
      toyCorpus().sentences.some(({ text }) => Buffer.from(bytes).includes(text)),
    );

  await expect(dialog).toContainText('holds corpus text');
  await expectAccessible(page);
  expect(quotes(await take())).toBe(true);
  await dialog.getByRole('switch').uncheck();
  expect(quotes(await take())).toBe(false);

  await dialog.getByRole('tab', { name: 'Vectors' }).click();
  const vectors = await take();
  const valid = toyCorpus().sentences.filter(({ split }) => split === 'valid');
  const sizesIn = (file) => linesOf(vectors[file]).map((line) => line.split('\t').length);
  expect(sizesIn('content.tsv')).toEqual(valid.map(() => TINY.contentSize));
  expect(sizesIn('style.tsv')).toEqual(valid.map(() => TINY.styleSize));
  expect(linesOf(vectors['metadata.tsv']).map((line) => line.split('\t')[0])).toEqual([
    'text',
    ...valid.map(({ text }) => text),
  ]);
  await dialog.getByRole('switch').uncheck();
  expect(quotes(await take())).toBe(false);

  await dialog.getByRole('tab', { name: 'Weights' }).click();
  const weights = await take();
  const shapes = Object.values(readSafetensors(weights['model.safetensors'], 'weights')).map(
    ({ shape }) => shape,
  );
  expect(shapes).toContainEqual([linesOf(weights['vocabulary.txt']).length, TINY.embeddingSize]);
  expect(strFromU8(weights['settings.json'])).toContain(`"hiddenSize": ${TINY.hiddenSize}`);

  await dialog.getByRole('tab', { name: 'Rewrites' }).click();
  const input = dialog.locator('input[type=file]');
  await input.setInputFiles(textFile('empty.txt', Buffer.from('\n')));
  await expect(dialog.getByRole('alert')).toHaveText('empty.txt is empty.');
  const utf16 = Buffer.from(
    '\ufeffSo the king sees gold.\r\n\r\nSo a dog hides wine.\r\n',
    'utf16le',
  );
  const rewrites = await downloaded(page, () => input.setInputFiles(textFile('mine.txt', utf16)));
  expect(linesOf(rewrites)).toEqual([expect.stringMatching(/\w/), '', expect.stringMatching(/\w/)]);

  expect({ outgoing, sent }).toEqual({ outgoing: [], sent: [] });
});

test("an encoder's download, memory and time are stated before anything is fetched", async ({
  page,
  context,
  baseURL,
}) => {
  const config = 'https://huggingface.co/someone/gpt/resolve/main/config.json';
  const outgoing = await watchRequests(context, baseURL, { [config]: { model_type: 'gpt2' } });
  await visit(page);
  const setup = page.locator('.setup');
  await setup.getByLabel('Preset').selectOption('pretrained-head');
  await setup.getByLabel('Encoder', { exact: true }).selectOption({ label: 'Tiny BERT' });
  await expect(setup).toContainText(/downloads 18 MB from Hugging Face.* \d+ MB of memory/);
  await expect(setup).toContainText(/About .* on this machine/);

  await setup.getByLabel('Encoder', { exact: true }).selectOption('');
  await setup.getByLabel('Its name').fill('someone/gpt');
  await expect(button(setup, 'Start a new run')).toBeDisabled();
  expect(outgoing).toEqual([]);
  await button(setup, 'Look it up').click();
  await expect(setup.getByRole('alert')).toContainText('Only BERT and XLNet');
  expect(outgoing).toEqual([config]);
});

test('a download can be cancelled, tried again after it fails, and deleted', async ({
  page,
  context,
}) => {
  const files = filesOf(TINY_BERT);
  let weights = 'stalled';
  await context.route('https://huggingface.co/**', async (route) => {
    const file = route.request().url().split('/resolve/main/')[1];
    const fault = file === 'model.safetensors' && weights;
    if (fault === 'stalled') return;
    const status = fault === 'refused' ? 403 : files[file] ? 200 : 404;
    const headers = { 'Access-Control-Allow-Origin': '*' };
    await route.fulfill({ status, body: files[file] ?? '', headers });
  });
  await visit(page, { backend: 'wasm' });
  await addTinyRun(page);
  const setup = page.locator('.setup');
  await setup.getByLabel('Preset').selectOption('pretrained-head');
  await setup.getByLabel('Encoder', { exact: true }).selectOption('');
  await setup.getByLabel('Its name').fill('owner/model');
  await setup.getByLabel('Steps', { exact: true }).fill('2');
  await button(setup, 'Look it up').click();
  await button(setup, 'Start a new run').click();

  await expect(page.getByRole('progressbar', { name: /^Downloading/ })).toBeVisible();
  await button(page, 'Cancel').click();
  await expectStatus(page, 'paused');
  weights = 'refused';
  await play(page);
  await expectStatus(page, 'failed');
  weights = 'served';
  await button(page, 'Retry').click();
  await expectStatus(page, 'finished');

  await button(setup, 'Delete the download').click();
  await expect(setup).toContainText('Starting downloads');
});
