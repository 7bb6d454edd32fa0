import { expect, test } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import {
  button,
  csvRows,
  downloaded,
  expectAccessible,
  exported,
  openPage,
} from '../support/pages.ts';
import {
  addTinyRun,
  expectStatus,
  finishTinyRun,
  openFile,
  selectedRun,
  visit,
} from '../support/studio.ts';
import { toyCorpus } from '../support/toy-corpus.ts';

const AWKWARD_STYLES = ['<a href="#">plain</a>', '=1+1 %{x} & $y$'];

test('a student runs an ablation over seeds, and hands in figures and a run file', async ({
  page,
  browser,
}) => {
  await visit(page);
  await addTinyRun(page, { steps: 12, corpus: { ...toyCorpus(), styles: AWKWARD_STYLES } });

  await test.step('a few explained settings, a measured time, and errors that name the cause', async () => {
    const setup = page.locator('.setup');
    await expect(setup.getByLabel('Steps', { exact: true })).toHaveValue('12');
    await expect(setup.getByRole('textbox')).toHaveCount(5);
    for (const box of await setup.getByRole('textbox').all()) {
      await expect(box).toHaveAccessibleDescription(/\w+ \w+/);
    }
    await expect(setup).toContainText(/About \d+ s on this machine/);
    await setup.getByLabel('Motivator weight').fill('-1');
    await expect(setup).toContainText('Give a number from 0 to 100.');
    await expect(button(page, 'Start a new run')).toBeDisabled();
    await setup.getByLabel('Motivator weight').fill('2');
    await expect(selectedRun(page)).toContainText('Tiny');
  });

  await test.step('the queue survives a reload', async () => {
    await button(page, 'Queue variants').click();
    await page.getByLabel('No discriminator').uncheck();
    await page.getByLabel('No pair losses').uncheck();
    await page.getByLabel('Seeds for each').selectOption('2');
    await expectAccessible(page);
    await button(page, 'Queue 4 runs').click();
    await expect(page.getByRole('region', { name: 'Queue' })).toContainText('of 4 runs finished');
    await page.reload();
    const rows = page.getByRole('table', { name: 'Final scores' }).locator('tbody tr');
    await expect(rows).toHaveText([/^Full model212\d.*±/, /^No motivator212\d.*±/, /^Chance/]);
    await expect(page.getByRole('region', { name: 'Queue' })).toBeHidden();
    const differs = page.getByRole('table', { name: 'What differs' });
    await expect(differs.getByRole('columnheader')).toHaveText(['Variant', 'Motivator weight']);
  });

  await test.step('tables and figures export, and say the same', async () => {
    const [full] = csvRows(await exported(page, 'Final scores', 'CSV'));
    const curve = csvRows(await exported(page, 'Content space, partner MRR', 'CSV'));
    const end = curve.findLast((row) => row.Series === 'Full model');
    const mean = full['Content space, partner MRR: mean'];
    expect(end['partner MRR']).toBeCloseTo(mean, 9);
    expect(end.High - mean).toBeCloseTo(full['Content space, partner MRR: deviation'], 9);
    expect(String(await exported(page, 'Final scores', 'Markdown'))).toContain(
      `| ${mean.toFixed(3)} ± `,
    );
    expect(String((await exported(page, 'Reconstruction loss', 'PNG')).subarray(1, 4))).toBe('PNG');
  });

  await test.step('one zip holds the start of a report, and no sentence', async () => {
    await page.getByLabel('Seed of the maps').selectOption('Seed 2');
    const files = unzipSync(await downloaded(page, () => button(page, 'Export all').click()));
    const report = strFromU8(files['report.md']);
    const images = [...report.matchAll(/^!\[.*\]\((.*)\.png\)$/gm)].map(([, stem]) => stem);
    expect(images).toHaveLength(await page.getByRole('figure').count());
    for (const ending of ['png', 'svg', 'csv']) {
      expect(Object.keys(files)).toEqual(
        expect.arrayContaining(images.map((i) => `${i}.${ending}`)),
      );
    }
    expect(report).toContain('![Full model, style space, seed 2, step 12]');
    await page.getByLabel('Seed of the maps').selectOption('Seed 1');
    expect(report).toContain('| Seeds | 1, 2 | 1, 2 |');
    expect(Object.values(files).some((bytes) => Buffer.from(bytes).includes('forsooth'))).toBe(
      false,
    );
  });

  await test.step('runs that are here already are not queued again', async () => {
    await button(page, 'Queue variants').click();
    // The reload put the form back to Tiny's settings. Tiny and both runs without a motivator fit.
    await expect(page.getByRole('dialog')).toContainText('You have 3 of the 12 already');
    await expect(button(page, 'Queue 9 runs')).toBeEnabled();
    await page.keyboard.press('Escape');
  });

  const map = 'No motivator, style space';
  await test.step("an SVG has title, axes and legend, and users' text stays text", async () => {
    const svg = await page.evaluate(
      (source) => {
        const drawing = new DOMParser().parseFromString(source, 'image/svg+xml');
        const texts = [...drawing.querySelectorAll('text')].map((text) => text.textContent);
        return { texts, foreign: drawing.querySelectorAll('a, script, parsererror').length };
      },
      String(await exported(page, map, 'SVG')),
    );
    expect(svg).toEqual({
      texts: expect.arrayContaining([
        `${map}, seed 1, step 12`,
        't-SNE 1',
        't-SNE 2',
        ...AWKWARD_STYLES,
      ]),
      foreign: 0,
    });
    const points = csvRows(await exported(page, map, 'CSV', 'Leave the text out'));
    expect(Object.keys(points[0])).toEqual(['Series', 't-SNE 1', 't-SNE 2', 'Seed', 'Step']);
    expect(points.at(-1).Series).toBe(`'${AWKWARD_STYLES[1]}`);
  });

  await test.step('a run file gives the very same figures on another machine', async () => {
    const here = await exported(page, map, 'CSV', 'Include the text');
    expect(String(here)).toContain('forsooth');
    await button(page, 'Open No motivator').click();
    await button(page, 'Actions for No motivator, seed 1').click();
    await page.getByRole('menuitem', { name: 'Export' }).click();
    const file = await downloaded(page, () => button(page, 'Download').click());

    const elsewhere = await browser.newPage();
    await visit(elsewhere);
    await openFile(elsewhere, file);
    await expectStatus(elsewhere, 'finished');
    await openPage(elsewhere, 'Compare');
    expect(String(await exported(elsewhere, map, 'CSV', 'Include the text'))).toBe(String(here));
    await elsewhere.close();
  });
});

test('the phases are taken by keyboard, and a fork stands beside its parent', async ({ page }) => {
  await visit(page);
  await addTinyRun(page, { steps: 20 });
  await page.getByRole('tab', { name: 'Model' }).click();
  const lit = page.locator('.drawing [data-learning]');
  const values = (phase) => page.getByRole('region', { name: phase }).locator('dd.number');

  await button(page, "Take the encoder's step").focus();
  await expect(lit).toHaveText(['Encoder', 'Generator']);
  await page.keyboard.press('Enter');
  await expect(lit).toHaveText(['Discriminator D', 'Motivator M']);
  await expect(values("Encoder's step").first()).toHaveText(/^\d\.\d{3}$/);
  await expect(values("Critics' step")).toHaveText(['–', '–']);
  await page.keyboard.press('Enter');
  await expect(values("Critics' step")).toHaveText([/^0\.\d{3}$/, /^0\.\d{3}$/]);
  await expect(page.locator('.model math')).toHaveCount(await page.locator('.model dt').count());

  await button(page, 'Fork').click();
  await expect(page.getByLabel('Go on from step 1')).toBeChecked();
  await expect(page.getByLabel('Then train Tiny to its end')).toBeChecked();
  await expectAccessible(page);
  await button(page, 'Fork and compare').press('Enter');
  await expect(page.getByRole('table', { name: 'What differs' }).getByRole('row')).toHaveText([
    'VariantForked at stepMotivator weight',
    'Tiny–1',
    'Tiny, no motivator10',
  ]);
  for (const name of ['Tiny', 'Tiny, no motivator']) {
    await expect(page.getByRole('region', { name: `Maps of ${name}`, exact: true })).toContainText(
      'step 20',
    );
  }
  await page.getByRole('slider').press('Home');
  await expect(page.getByRole('region', { name: 'Maps of Tiny', exact: true })).toContainText(
    'step 0',
  );

  await test.step('rewrites are scored against word vectors from a file', async () => {
    const add = (text) =>
      page
        .locator('.rewrites-form input[type=file]')
        .setInputFiles({ name: 'glove.txt', mimeType: 'text/plain', buffer: Buffer.from(text) });
    await add('not vectors at all\n');
    await expect(page.getByRole('alert')).toContainText('glove.txt, line 1');
    await add('the 1 0 2\nking 0 1 1\ngold 2 1 0\nverily 0 0 1\nso 1 1 1\n');
    await expect(page.getByLabel('Word vectors', { exact: true })).toHaveValue('glove.txt');
    await button(page, 'Score 2 runs').click();
    await expect(page.getByRole('button', { name: 'Cancel' })).toBeHidden();
    await expect(
      page.getByRole('table', { name: /paired bootstrap/ }).locator('tbody tr'),
    ).toHaveCount(3);
    const points = csvRows(
      await exported(page, 'Transfer strength against content preservation', 'CSV'),
    );
    expect(points.map((point) => point.Series)).toEqual([
      'Tiny',
      'Tiny, no motivator',
      'Copying the source',
      'Human reference',
    ]);
    const [, , copying, human] = points;
    expect(copying['Content preservation (glove.txt)']).toBeCloseTo(1, 5);
    expect(human['Transfer strength']).toBeGreaterThan(copying['Transfer strength'] + 0.5);
  });
  await expectAccessible(page);

  await test.step('Share says that a link cannot reproduce the fork', async () => {
    await page.getByRole('button', { name: /^Open .*o motivator/ }).click();
    await button(page, 'Share').click();
    await expect(page.getByRole('dialog')).toContainText(
      /cannot reproduce this run.*up to step 1\./,
    );
  });
});

test('a link carries settings and seed, and trains nothing until asked', async ({
  page,
  browser,
}) => {
  await visit(page);
  await page.getByLabel('Preset').selectOption('seq2seq');
  await page.getByLabel('Seed', { exact: true }).fill('77');
  await page.getByLabel('Steps', { exact: true }).fill('2');
  await button(page, 'Share').click();
  const link = await page.getByLabel('Link', { exact: true }).inputValue();
  await page.close();

  const other = await browser.newPage();
  await other.goto(link.slice(0, -9));
  await expect(other.getByRole('alert')).toContainText('cut off');
  await other.goto(link);
  await expect(other.getByRole('dialog').getByRole('row')).toHaveText([
    'SettingValue',
    /^CorpusBible/,
    'PresetAutoencoder',
    'Seed77',
    'Steps2',
  ]);
  await expect(other.locator('.run')).toHaveCount(0);
  await button(other, 'Start this run').click();
  await expectStatus(other, 'finished');
  await expect(other).toHaveURL(/#\/train$/);
  await button(other, 'Share').click();
  await expect(other.getByLabel('Link', { exact: true })).toHaveValue(link);
  await other.close();
});

test('a guided experiment queues real runs, and Learn fits a phone', async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto('./#/compare');
  await button(page, 'Try a guided experiment').click();
  await button(page, 'Experiments').press('Enter');
  await expect(page.getByRole('heading', { name: 'Experiments' })).toBeFocused();
  await expectAccessible(page);
  expect(await page.locator('main').evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(
    0,
  );

  await button(page, 'Set it up: What the motivator is for').click();
  await button(page, 'Queue 2 runs').click();
  await expect(page.locator('.guide')).toContainText('Compare the two style maps');
  await expect(page.getByRole('table', { name: 'What differs' }).getByRole('row')).toHaveText([
    'VariantMotivator weight',
    /^Full model[1-9]/,
    'No motivator0',
  ]);
  expect(await page.locator('main').evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(
    0,
  );
});

test('losses are varied from the full model, whatever run is open', async ({ page }) => {
  await visit(page);
  await addTinyRun(page, { steps: 2 });
  await page.getByLabel('Pair loss weight').fill('0');
  await button(page, 'Queue variants').click();
  await page.getByLabel('No motivator').uncheck();
  await page.getByLabel('No discriminator').uncheck();
  await page.getByLabel('Seeds for each').selectOption('2');
  await expect(page.getByText('From the form')).not.toContainText('Pair loss');
  await page.getByRole('button', { name: /^Queue \d runs/ }).click();
  await expect(page.getByRole('table', { name: 'What differs' }).getByRole('row')).toHaveText([
    'VariantPair loss weight',
    /^Full model[1-9]/,
    'No pair losses0',
  ]);
});

test('a run that cannot be scored is named, and stops no other', async ({ page, browser }) => {
  const elsewhere = await browser.newPage();
  await visit(elsewhere);
  const corpus = { ...toyCorpus(), styles: ['one', 'other'] };
  await finishTinyRun(elsewhere, { name: 'Private', steps: 2, corpus });
  await button(elsewhere, 'Actions for Private').click();
  await elsewhere.getByRole('menuitem', { name: 'Export' }).click();
  await elsewhere.getByLabel('Include the corpus').uncheck();
  const file = await downloaded(elsewhere, () => button(elsewhere, 'Download').click());
  await elsewhere.close();

  await visit(page);
  await openFile(page, file);
  await expect(selectedRun(page)).toContainText('Private');
  await finishTinyRun(page, { steps: 3 });
  await openPage(page, 'Compare');
  await button(page, 'Score 2 runs').click();
  await expect(page.getByRole('alert')).toContainText(
    /"Private" could not be scored.*without its corpus/,
  );
  await expect(page.getByRole('table', { name: 'Rewrite scores' })).toContainText('Tiny');
});
