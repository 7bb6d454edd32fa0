/** The Train page for methods and corpora that lack something, or bring something awkward. */
import { expect, test } from '@playwright/test';
import { filesOf, resourcesOf, TINY_BERT } from '../pretrained/support.ts';
import { button, expectAccessible } from '../support/pages.ts';
import { expectNoScrolling, mapOf, region, said } from '../support/stage.ts';
import { addTinyRun, expectStatus, finishTinyRun, shownStep, visit } from '../support/studio.ts';
import { toyCorpus } from '../support/toy-corpus.ts';

const MARKUP = '<b>bold</b> <img src="x"> %{x} $a$ &amp;';
const STYLES = [MARKUP, 'עברית', 'العربية', '中文', 'a very long name '.repeat(8), 'x'];
const OPENINGS = [MARKUP, 'שלום לכולם', 'مرحبا بكم', '你好', 'w'.repeat(150), 'and so '.repeat(30)];

function awkwardCorpus() {
  const { sentences } = toyCorpus({ groups: 300, styles: ['plain'], paired: false });
  return {
    name: MARKUP,
    styles: STYLES,
    sentences: sentences.flatMap((sentence) =>
      OPENINGS.map((opening, style) => ({
        ...sentence,
        style,
        text: `${opening} ${sentence.text}`,
      })),
    ),
  };
}

test.beforeEach(({ page }) => visit(page, { backend: 'wasm' }));

test('a method without a style space says so, and still rewrites', async ({ page }) => {
  await finishTinyRun(page, { preset: 'style-embedding', steps: 10 });
  await expect(region(page, 'Maps')).toContainText('No style space');
  await expect(region(page, 'Scorecard').getByText('no style space')).toHaveCount(5);
  await expect(page.getByRole('radio', { name: 'sentence' })).toBeDisabled();
  await page.getByLabel('Content sentence').fill('So the king sees a dog.');
  await expect(page.locator('.map-pin')).toHaveCount(1);
  await expect(said(page, 'Rewrite')).toHaveAttribute('aria-busy', 'false');
  await expect(page.locator('.mixer-error')).toHaveCount(0);
});

test('six unpaired styles of long, marked-up and right-to-left text stay text, and fit', async ({
  page,
}) => {
  await finishTinyRun(page, {
    name: MARKUP,
    preset: 'unpaired',
    corpus: awkwardCorpus(),
    steps: 6,
  });
  await expect(region(page, 'Maps').getByRole('listitem')).toHaveText(STYLES);
  await expect(region(page, 'Scorecard').getByText('needs pairs')).toHaveCount(4);
  await expect(region(page, 'Scorecard')).toContainText('chance 0.17');
  await page.getByLabel('Style at the right').selectOption('2');
  await expect(page.getByRole('slider', { name: 'Style' })).toHaveAttribute(
    'aria-valuetext',
    /100% العربية/,
  );
  await expectNoScrolling(page);

  await page.getByRole('searchbox').fill('<img');
  await page.keyboard.press('Enter');
  await page.getByRole('table', { name: 'Sentences' }).locator('.sentence').first().click();
  await expect(region(page, 'Selected sentence')).toContainText(MARKUP);
  await expect(page.getByRole('list', { name: 'Nearest neighbours' })).not.toBeEmpty();
  await page.getByRole('searchbox').clear();
  await expectNoScrolling(page);
  await expectAccessible(page);

  await button(page, 'Style space: enlarge, with its table').click();
  await expect(page.getByRole('dialog').getByRole('table')).toContainText(MARKUP);
  await expect(page.getByRole('dialog').locator('.point').first()).toBeVisible();
  await expect(page.locator('img[src=x]')).toHaveCount(0);
  await page.keyboard.press('Escape');
  await button(page, 'Present').click();
  await expectNoScrolling(page);
});

test('the split encoder shows its phase, and says that it retrieves', async ({ page, context }) => {
  const files = filesOf(TINY_BERT);
  await context.route('https://huggingface.co/**', (route) => {
    const body = files[route.request().url().split('/').at(-1)];
    const headers = { 'Access-Control-Allow-Origin': '*' };
    return route.fulfill({ status: body ? 200 : 404, body: body ?? '', headers });
  });
  await addTinyRun(page, {
    preset: 'thesis',
    encoder: 'owner/model',
    resources: resourcesOf(files),
    epochSteps: 1,
    pretrainingEpochs: 2,
  });
  await expect(region(page, 'Maps')).toContainText('Nothing is mapped yet');

  const current = page.getByRole('list', { name: 'Phases' }).locator('[aria-current]');
  for (const [step, phase] of [/^Discriminator/, /^Fine-tuning/].entries()) {
    await button(page, 'Step').click();
    await expect.poll(() => shownStep(page)).toBe(step + 1);
    await expectStatus(page, 'paused');
    await expect(current).toHaveText(phase);
  }

  await expect(mapOf(page, 'Style')).toBeVisible();
  await page.getByLabel('Content sentence').fill('Anything at all');
  await expect(page.getByText('retrieved, not written')).toHaveCount(2);
  await expect(said(page, 'Rewrite')).toHaveText(/^(So|Verily) .*\.$/);
  await expectNoScrolling(page);
});
