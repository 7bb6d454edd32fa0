/** A browser that is killed, hidden or frozen. `npm run soak` kills it 50 times, and `npm test` 3. */
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@playwright/test';
import CRC32 from 'crc-32';
import { readRunFile } from '../../src/storage/run-file.ts';
import { Random } from '../../src/support/random.ts';
import { REMEMBERED_STEPS } from '../../src/engine/pace.ts';
import { freezeNextSave } from '../support/faults.ts';
import { launchOwnBrowser } from '../support/own-browser.ts';
import { IS_WINDOWS, NEEDS_POSIX } from '../support/posix.ts';
import {
  addTinyRun,
  ENDLESS,
  expectStatus,
  expectTrainingPast,
  newestCheckpoint,
  notices,
  openFile,
  play,
  shownStep,
  stepAndSave,
  visit,
} from '../support/studio.ts';
import { openSaved, tinyRunFile } from '../support/tiny-run.ts';

const SOAKING = process.env.npm_lifecycle_event === 'soak';
const KILLS = Number(process.env.UNBRAID_KILLS ?? (SOAKING ? 50 : 3));
const SEED = Number(process.env.UNBRAID_KILL_SEED ?? 1);

test.skip(IS_WINDOWS, NEEDS_POSIX);

let browser;
test.afterEach(() => browser?.kill());

test(`after each of ${KILLS} kills, the run opens at its last whole checkpoint`, async ({
  baseURL,
}, testInfo) => {
  test.setTimeout(testInfo.timeout + KILLS * 60_000);
  const random = new Random(SEED);
  const profile = testInfo.outputPath('profile');
  let page;
  const open = async () => {
    page = await browser.context.newPage();
    await visit(page, { backend: 'wasm', url: baseURL });
  };
  const press = (name) => page.getByRole('button', { name, exact: true }).click();

  const moments = {
    'in mid-save': async () => {
      const [store] = random.sample(['chunks', 'manifests', 'runs', 'histories'], 1);
      const { frozen } = await freezeNextSave(page, store);
      await press('Pause');
      await frozen;
    },
    'as a save begins': async () => {
      await press('Pause');
      await sleep(random.below(40));
    },
    'in training': () => sleep(random.below(500)),
  };
  const kills = {
    'the browser is killed': async () => {
      await browser.kill();
      browser = await launchOwnBrowser(profile);
      await open();
    },
    'the tab is killed': async () => {
      const [dead, tools] = [page, await browser.context.newCDPSession(page)];
      tools.send('Page.crash').catch(() => {});
      await dead.waitForEvent('crash');
      await dead.close();
      await open();
    },
    'the page is reloaded': () => page.reload(),
  };

  browser = await launchOwnBrowser(profile);
  await open();
  const file = await tinyRunFile({ steps: ENDLESS });
  await openFile(page, file);
  await expectStatus(page, 'paused');
  await stepAndSave(page);

  for (let turn = 0; turn < KILLS; turn++) {
    // The first three turns cover each moment and each kind of kill.
    const pick = (choices) => Object.entries(choices)[turn < 3 ? turn : random.below(3)];
    const [[when, awaitMoment], [how, kill]] = [pick(moments), pick(kills)];
    await test.step(`${how} ${when}`, async () => {
      await play(page);
      await expectTrainingPast(page, await shownStep(page));
      const before = await newestCheckpoint(page);
      await awaitMoment();
      await kill();

      await expectStatus(page, 'paused');
      const after = await newestCheckpoint(page);
      if (SOAKING) console.log(`${turn + 1}. ${how} ${when}: step ${before.step} to ${after.step}`);
      expect(after.step).toBeGreaterThanOrEqual(before.step);
      expect(await shownStep(page)).toBe(after.step);
      if (when !== 'as a save begins') await expect(notices(page)).toContainText('interrupted');
      await stepAndSave(page);
      await expect(notices(page)).not.toContainText('damaged');
    });
  }

  // Through all that, it is still the run that nobody disturbed.
  const { step, checksums } = await newestCheckpoint(page);
  const unbroken = await openSaved(readRunFile(file, 'tiny'));
  while (unbroken.step < step) unbroken.takeStep();
  const { weights, optimiser } = (await unbroken.checkpoint()).method;
  const arrays = [...Object.values(weights), ...Object.values(optimiser)];
  const bytes = arrays.map(({ data }) => Buffer.from(data.slice().buffer));
  expect(checksums).toEqual([CRC32.buf(Buffer.concat(bytes))]);
});

test('training goes on in a hidden tab, and the time left ignores a sleep', async ({
  baseURL,
}, testInfo) => {
  browser = await launchOwnBrowser(testInfo.outputPath('profile'));
  const page = await browser.context.newPage();
  await visit(page, { backend: 'wasm', url: baseURL });
  await addTinyRun(page, { steps: ENDLESS });
  await stepAndSave(page);
  // The tab puts what it reports while hidden into its address, which can be read from outside.
  await page.evaluate(() => {
    self.channel = new BroadcastChannel('unbraid');
    self.channel.onmessage = ({ data: { advance } }) => {
      if (!advance || !document.hidden) return;
      history.replaceState(null, '', `?hidden=${advance.step},${advance.secondsLeft}#/train`);
    };
  });
  const reported = async () => {
    const [, step = 0, secondsLeft] = /hidden=(\d+),([^#]+)/.exec(await browser.addresses()) ?? [];
    return { step: Number(step), secondsLeft: Number(secondsLeft) };
  };
  const expectMoreSteps = async () => {
    const { step } = await reported();
    await expect.poll(async () => (await reported()).step).toBeGreaterThan(step + 10);
  };
  const playedAt = performance.now();
  await play(page);
  await browser.hideTabs();
  await expectMoreSteps();
  await expectMoreSteps();

  const SLEEP_SECONDS = 6;
  browser.signal('SIGSTOP');
  await sleep(SLEEP_SECONDS * 1000);
  browser.signal('SIGCONT');
  await expectMoreSteps();
  await expectMoreSteps();

  // However slow this machine is, the steps that were timed fit into the time that it was awake.
  const { step, secondsLeft } = await reported();
  const awakeSeconds = (performance.now() - playedAt) / 1000 - SLEEP_SECONDS;
  const stepsTimed = Math.min(step - 2, REMEMBERED_STEPS);
  expect((stepsTimed * secondsLeft) / (ENDLESS - step)).toBeLessThan(awakeSeconds);
});
