import { expect, test } from '@playwright/test';
import { button, downloaded, expectAccessible } from '../support/pages.ts';
import { BLUE, expectNoScrolling, expectPainted, mapOf } from '../support/stage.ts';
import { finishTinyRun, visit } from '../support/studio.ts';
import { toyCorpus } from '../support/toy-corpus.ts';
import { readRunFile } from '../../src/storage/run-file.ts';

/** The third colour, which neither of two styles has. */
const GREEN = [0, 158, 115];

test('both maps are coloured by a column of the table, which lasts and is exported', async ({
  page,
}) => {
  const corpus = toyCorpus();
  for (const sentence of corpus.sentences) {
    const town = ['<b>Cork</b>', 'Leeds', 'York', ''][Math.floor(sentence.group / 10) % 4];
    sentence.columns = { ...(town && { town }), age: `${sentence.group}` };
  }
  await visit(page, { backend: 'wasm' });
  await finishTinyRun(page, { corpus, steps: 4 });
  await page.reload();
  const legend = page.getByRole('list', { name: 'Legend' });
  await expectPainted(mapOf(page, 'Style'), BLUE);
  await expectPainted(mapOf(page, 'Style'), GREEN, false);

  await page.getByLabel('Colour by').selectOption('Colour by “town”');
  await expect(legend.getByRole('button')).toHaveText(['<b>Cork</b>', 'Leeds', 'York', 'no value']);
  for (const space of ['Style', 'Content']) await expectPainted(mapOf(page, space), GREEN);
  await button(legend, 'York').click();
  await expect(button(page, '12 found')).toBeVisible();
  await expectNoScrolling(page);
  await expectAccessible(page);

  await page.getByLabel('Colour by').selectOption('Colour by “age”');
  await expect(legend.getByTitle('age')).toHaveText('0 230');

  await page.getByRole('button', { name: /^Actions for/ }).click();
  await page.getByRole('menuitem', { name: 'Export' }).click();
  await expect(page.getByRole('dialog')).toContainText('other columns');
  const file = await downloaded(page, () => button(page, 'Download').click());
  expect(readRunFile(file, 'run').corpus.sentences).toEqual(corpus.sentences);
  await page.getByRole('tab', { name: 'Web page' }).click();
  await expect(page.getByRole('dialog')).toContainText('with "town" and "age" from their table');
});
