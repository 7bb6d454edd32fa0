/** The pretrained methods in the page, on a tiny random model from a folder or a stand-in for the hub. */
import { expect, test } from '@playwright/test';
import { filesOf, TINY_BERT, TINY_T5, TINY_XLNET } from '../pretrained/support.ts';
import { button } from '../support/pages.ts';
import { said } from '../support/stage.ts';
import { addTinyRun, expectStatus, shownStep, trainAndSave, visit } from '../support/studio.ts';

/** Answers for `owner/model` until `online` is turned off. Nothing leaves the machine. */
async function standInForHub(context, files) {
  const hub = { online: true, asked: [] };
  await context.route('https://huggingface.co/**', (route) => {
    const file = route.request().url().split('/resolve/main/')[1];
    hub.asked.push(file);
    if (!hub.online) return route.abort();
    const headers = { 'Access-Control-Allow-Origin': '*' };
    return route.fulfill({ status: files[file] ? 200 : 404, body: files[file] ?? '', headers });
  });
  return hub;
}

/** The tiny run brings the toy corpus, which the form then has selected. */
async function setUp(page) {
  await visit(page, { backend: 'wasm' });
  await addTinyRun(page);
  const form = page.locator('.setup');
  await form.getByLabel('Preset').selectOption('pretrained');
  return form;
}

test('a model folder trains, retrieves, and resumes after a reload', async ({ page, context }) => {
  const hub = await standInForHub(context, {});
  const form = await setUp(page);

  await test.step('the costs are stated first, and what cannot fit is refused', async () => {
    await expect(form).toContainText(/downloads 91(\.\d)? MB/);
    await expect(form).toContainText(/needs about [\d.]+ [MG]B of memory/);
    await form.getByLabel('Encoder', { exact: true }).selectOption({ label: 'BERT base, cased' });
    await form.getByText('Advanced').click();
    await form.getByLabel('Batch size').fill('512');
    await form.getByLabel('Tokens a batch').fill('16384');
    await expect(form).toContainText(/cannot train with these settings.*This fits: batchTokens=/);
    await expect(button(page, 'Start a new run')).toBeDisabled();
    await button(form, 'Back to the preset').click();
  });

  await form.getByLabel('Encoder', { exact: true }).selectOption('');
  await form.locator('input[webkitdirectory]').setInputFiles(TINY_XLNET);
  await expect(form.getByLabel('Its name')).toHaveValue('./tiny-xlnet');
  await expect(form).toContainText(/About .* on this machine/);
  await form.getByLabel('Steps', { exact: true }).fill('100000');
  await button(page, 'Start a new run').click();
  await expectStatus(page, 'training');
  await expect.poll(() => shownStep(page)).toBeGreaterThan(2);
  await button(page, 'Pause').click();
  await expectStatus(page, 'paused');
  const saved = await shownStep(page);

  await page.reload();
  await expect.poll(() => shownStep(page)).toBe(saved);
  await trainAndSave(page);
  await page.getByLabel('Content sentence').fill('So the king sees gold.');
  await expect(page.locator('.mixer')).toContainText('retrieved');
  await expect(page.getByRole('status', { name: 'Rewrite' })).toHaveText(/^(So|Verily) .*\.$/);
  expect(hub.asked).toEqual([]);
});

test('a model from the hub is fetched once, and then works offline', async ({ page, context }) => {
  const hub = await standInForHub(context, filesOf(TINY_BERT));
  const form = await setUp(page);
  await form.getByLabel('Encoder', { exact: true }).selectOption('');
  await form.getByLabel('Its name').fill('owner/model');
  await form.getByLabel('Depth').selectOption('head');
  await form.getByLabel('Steps', { exact: true }).fill('100000');
  await button(form, 'Look it up').click();
  await expect(form).toContainText('Starting downloads');
  expect(hub.asked).toEqual(['config.json']);

  await button(page, 'Start a new run').click();
  await expectStatus(page, 'training');
  await expect.poll(() => shownStep(page)).toBeGreaterThan(2);
  await button(page, 'Pause').click();
  await expectStatus(page, 'paused');
  expect(hub.asked.filter((file) => file === 'model.safetensors')).toHaveLength(1);

  Object.assign(hub, { online: false, asked: [] });
  await page.reload();
  await trainAndSave(page);
  expect(hub.asked).toEqual([]);
});

test('a small corpus recommends the writer, which trains, rewrites and resumes', async ({
  page,
  context,
}) => {
  const hub = await standInForHub(context, {});
  await visit(page, { backend: 'wasm' });
  await addTinyRun(page);
  await page.getByRole('link', { name: 'Data' }).click();
  await page.getByText('toy', { exact: true }).first().click();
  await expect(page.locator('.callout', { hasText: 'too few' })).toContainText(
    /downloads 310 MB once, and needs about [\d.]+ [MG]B of memory. About .* on this machine/,
  );
  await button(page, 'Set up Writer').click();

  const form = page.locator('.setup');
  await expect(form.getByLabel('Preset')).toHaveValue('writer');
  await form.getByLabel('Base model', { exact: true }).selectOption('');
  await form.locator('input[webkitdirectory]').setInputFiles(TINY_T5);
  await expect(form.getByLabel('Its name')).toHaveValue(/tiny-t5/);
  await form.getByLabel('Steps', { exact: true }).fill('100000');
  await button(page, 'Start a new run').click();
  await expect.poll(() => shownStep(page)).toBeGreaterThan(2);
  await button(page, 'Pause').click();
  await expectStatus(page, 'paused');
  const saved = await shownStep(page);

  await page.reload();
  await expect.poll(() => shownStep(page)).toBe(saved);
  await trainAndSave(page);
  await page.getByLabel('Content sentence').fill('So the king sees gold. 🎉');
  await expect(said(page, 'Rewrite')).toContainText('🎉');
  const slider = page.getByRole('slider', { name: 'Style' });
  await slider.press('End');
  await expect(slider).toHaveAttribute('aria-valuetext', '50% past grand');
  expect(hub.asked).toEqual([]);
});
