import { expect, test } from '@playwright/test';
import { chunked } from '../../src/support/arrays.ts';
import { addTinyRun, visit } from '../support/studio.ts';
import { toyCorpus } from '../support/toy-corpus.ts';

const file = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

test('the judge, fluency and paraphrase detection are reached from the page', async ({ page }) => {
  await visit(page, { backend: 'wasm' });
  await addTinyRun(page, { corpus: toyCorpus({ groups: 100 }) });
  await page.getByRole('button', { name: 'Step', exact: true }).click();
  await page.getByRole('button', { name: 'Full evaluation' }).click();
  const dialog = page.getByRole('dialog');

  await dialog.getByRole('switch', { name: /Transfer strength/ }).check();
  await dialog.getByRole('switch', { name: /Fluency/ }).check();
  await dialog.getByRole('button', { name: 'Evaluate' }).click();
  await expect(dialog).toContainText('The judge is right on 1.00');
  await expect(dialog.getByRole('table', { name: 'Rewrites', exact: true })).toContainText(
    /Transfer strength.*Perplexity/,
  );

  const pairs = chunked(toyCorpus({ groups: 60 }).sentences, 2);
  const rows = pairs.map(([{ text }], i) =>
    i % 3 ? `1\t${text}\t${pairs[i][1].text}` : `0\t${text}\t${pairs.at(i - 1)[1].text}`,
  );
  await dialog.getByRole('tab', { name: /Paraphrase/ }).click();
  await dialog
    .getByRole('tabpanel', { name: /Paraphrase/ })
    .locator('input[type=file]')
    .first()
    .setInputFiles(file('pairs.tsv', ['Quality\t#1 String\t#2 String', ...rows].join('\n')));
  await dialog.getByRole('button', { name: 'Detect paraphrases' }).click();
  await expect(dialog.getByRole('row', { name: /Always yes/ })).toContainText(/0\.667.*0\.800/);
  await expect(dialog.getByRole('row', { name: /Content vector/ })).toContainText('60');
});
