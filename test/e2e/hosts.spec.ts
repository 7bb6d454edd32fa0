/** The built site on other hosts. */
import { expect, test } from '@playwright/test';
import { serveSite } from '../../src/support/node/static-server.ts';
import { expectTrainingPast, notices, pause, stored, visit } from '../support/studio.ts';

test('under a sub-path, with no headers and so no shared memory, one click trains', async ({
  page,
}) => {
  const folder = process.env.UNBRAID_SITE ?? 'dist/site';
  const server = await serveSite({ folder, port: 0, headers: {}, base: '/course/unbraid/' });
  const failures = [];
  page.context().on('response', (response) => response.ok() || failures.push(response.url()));
  try {
    await visit(page, { url: `http://localhost:${server.address().port}/course/unbraid/` });
    await page.getByRole('button', { name: 'Train a model' }).click();
    await expectTrainingPast(page, 1);
    await pause(page);
    await expect(page.locator('.machine')).toContainText(
      'one thread (the page is not cross-origin isolated)',
    );
    await expect.poll(async () => (await stored(page, 'frames')).length).toBeGreaterThan(0);
    await expect(notices(page)).toBeEmpty();
    expect(failures).toEqual([]);
  } finally {
    server.closeAllConnections();
    server.close();
  }
});
