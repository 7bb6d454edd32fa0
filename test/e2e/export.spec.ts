/** A run as one web page, and the view inside a rewrite, which that page has too. */
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { readRunFile, writeRunFile } from '../../src/storage/run-file.ts';
import { lassoLeftHalf, mapOf } from '../support/stage.ts';
import { openFile, visit } from '../support/studio.ts';

const MARKUP = '</script><!--<script><img src=x onerror=alert(1)>';

async function exportPage(page, path) {
  const example = readRunFile(readFileSync('public/example.unbraid'), 'example');
  const record = { ...example.record, name: MARKUP, recorded: false };
  await visit(page, { backend: 'wasm' });
  await openFile(page, Buffer.from(writeRunFile({ ...example, record })));
  await page.getByRole('button', { name: /^Actions for/ }).click();
  await page.getByRole('menuitem', { name: /Export/ }).click();
  await page.getByRole('tab', { name: 'Web page' }).click();
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download' }).click();
  await (await download).saveAs(path);
}

test('an exported page works alone, in a frame without storage', async ({
  page,
  browser,
}, info) => {
  const path = info.outputPath('run.html');
  await exportPage(page, path);
  expect(statSync(path).size).toBeLessThan(6e6);

  const slide = info.outputPath('slide.html');
  writeFileSync(slide, '<iframe src="run.html" width="900" height="500" sandbox="allow-scripts">');
  const reader = await browser.newPage();
  const [requests, errors] = [[], []];
  reader.on(
    'request',
    (request) => /^(file|data):/.test(request.url()) || requests.push(request.url()),
  );
  reader.on('pageerror', (error) => errors.push(error.message));
  await reader.goto(pathToFileURL(slide).href);
  const frame = reader.frameLocator('iframe');
  await expect(frame.getByRole('heading', { level: 1 })).toContainText(MARKUP);
  await expect(frame.getByText(/holds corpus text/)).toBeInViewport();
  await expect(frame.getByRole('figure')).toHaveCount(2);
  await expect(frame.getByRole('region', { name: 'Scorecard' })).toBeInViewport();

  await lassoLeftHalf(mapOf(frame, 'Style'));
  await expect(frame.getByRole('note')).toContainText(/you|thou/);

  await frame.getByLabel('Content sentence').fill('Zebulon has not seen your sister.');
  await expect(frame.getByRole('status', { name: 'Rewrite' })).toContainText('Zebulon');

  await frame.getByRole('button', { name: 'Look inside' }).click();
  const inside = frame.getByRole('dialog');
  const rewrite = inside.getByRole('status', { name: 'Rewrite' });
  await expect(inside.getByRole('radio', { checked: true })).toBeFocused();
  await inside.getByRole('radio', { name: 'sister' }).focus();
  await reader.keyboard.press('Space');
  await expect(inside).toContainText(/“sister” was (copied|written)/);
  const own = await rewrite.textContent();
  await inside.getByRole('listitem').nth(1).getByRole('button').press('Enter');
  await expect(rewrite).not.toHaveText(own);
  await inside.getByRole('button', { name: /own again/ }).click();
  await expect(rewrite).toHaveText(own);

  await reader.keyboard.press('Escape');
  await frame
    .getByLabel('Content sentence')
    .fill('I went to the house; you have spoken to my brother about the bread and wine.');
  await frame.getByRole('button', { name: 'Look inside' }).click();
  await inside.getByLabel('Part of the text').selectOption({ index: 1 });
  await expect(rewrite).toContainText('brother');

  await reader.goto(`${pathToFileURL(path).href}#scores`);
  await expect(reader.getByRole('region', { name: 'Scorecard' })).toBeVisible();
  await expect(reader.getByRole('figure')).toHaveCount(0);
  expect({ requests, errors }).toEqual({ requests: [], errors: [] });
  await reader.close();
});
