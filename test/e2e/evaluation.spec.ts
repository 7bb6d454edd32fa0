import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { sentencesIn } from '../../src/corpus/corpus.ts';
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

test("a verdict forks, and another system's rewrites can be read one by one", async ({ page }) => {
  const corpus = toyCorpus({ groups: 120 });
  await visit(page, { backend: 'wasm' });
  await addTinyRun(page, { corpus, steps: 30, learningRate: 0 });
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Diagnosis' })).toContainText('learned nothing');
  await page.getByRole('button', { name: 'Full evaluation' }).click();
  const dialog = page.getByRole('dialog');
  const [verdict, evaluate] = [
    dialog.getByRole('region', { name: 'Verdict' }),
    dialog.getByRole('button', { name: 'Evaluate' }),
  ];

  const grand = sentencesIn(corpus, 'valid').flatMap(({ text, style }) =>
    style === 1 ? text : [],
  );
  const give = (lines) =>
    dialog
      .locator('.evaluation-columns input[type=file]')
      .first()
      .setInputFiles(file('theirs.txt', lines.join('\n')));
  await dialog.getByLabel('From', { exact: true }).selectOption('plain');
  const saved = page.waitForEvent('download');
  await dialog.getByRole('button', { name: /Save the sentences/ }).click();
  const plain = sentencesIn(corpus, 'valid').filter(({ style }) => style === 0);
  expect(readFileSync(await (await saved).path(), 'utf8')).toBe(
    plain.map(({ text }) => `${text}\n`).join(''),
  );
  await give(grand.slice(1));
  await evaluate.click();
  await expect(dialog.getByRole('alert')).toContainText(/11 lines, but .* 12 sentences/);
  await give(grand.with(5, 'Verily <b>not</b>.'));
  await evaluate.click();
  await expect(verdict).toContainText('The rewrites beat copying.');

  await dialog.getByRole('tab', { name: 'Every rewrite' }).click();
  const rows = dialog.getByRole('table', { name: 'Every rewrite' }).locator('tbody tr');
  await dialog.getByRole('button', { name: 'BLEU' }).click();
  await expect(rows).toHaveCount(12);
  await expect(rows.first()).toContainText('Verily <b>not</b>.');
  await dialog.getByRole('searchbox').fill('<B>');
  await expect(rows).toHaveCount(1);

  await dialog.getByRole('tab', { name: 'Spaces and rewrites' }).click();
  await dialog.getByRole('button', { name: 'Score the run’s own rewrites' }).click();
  await evaluate.click();
  await expect(verdict).toContainText('This run has learned nothing.');
  await verdict.getByRole('button', { name: /Fork with learning rate/ }).click();
  await expect(page.getByRole('region', { name: 'Scorecard' })).toContainText('Scores at step 30');
  await expect(page.getByRole('region', { name: 'Diagnosis' })).not.toContainText(
    'learned nothing',
  );
});
