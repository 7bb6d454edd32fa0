import { afterEach, describe, expect, test, vi } from 'vitest';
import { Connection } from '../../src/storage/database.ts';
import { toJsonBytes } from '../../src/support/json.ts';
import { updateRun } from '../../src/storage/runs.ts';
import { tinyRunFile } from '../support/tiny-run.ts';
import { toyCorpus } from '../support/toy-corpus.ts';
import { eventually, openBrowser } from './fake-browser.ts';

afterEach(() => vi.restoreAllMocks());

const reaches = (tab, id, state) => eventually(() => expect(tab.run(id)).toMatchObject(state));
const hasFrames = (tab, id, steps) => eventually(() => expect(tab.frameSteps(id)).toEqual(steps));
const snapshotsFrom = (step) => (message) => message.request?.snapshot?.step >= step;
const holdsOne = (tab) => eventually(() => expect(tab.workers.analysis?.held).toHaveLength(1));

/** A run of 10 steps that is training and stands at step 6, two past its checkpoint. */
async function midRun() {
  const browser = await openBrowser();
  const { tab, script, request } = browser;
  const id = await tab.studio.create(request('A'));
  script.stopAt = 6;
  tab.studio.play(id);
  await reaches(tab, id, { status: 'training', step: 6, checkpointStep: 4 });
  await hasFrames(tab, id, [0]);
  return { ...browser, id };
}

async function pausedRun() {
  const browser = await midRun();
  const { tab, id } = browser;
  tab.studio.pause(id);
  await reaches(tab, id, { status: 'paused', step: 6, checkpointStep: 6 });
  await hasFrames(tab, id, [0, 6]);
  return browser;
}

describe('training', () => {
  test('a run plays, pauses, steps and finishes, and is measured wherever it stops', async () => {
    const { tab, script, id } = await pausedRun();
    script.stopAt = Infinity;
    tab.studio.step(id);
    await hasFrames(tab, id, [0, 6, 7]);
    expect(tab.run(id)).toMatchObject({ status: 'paused', losses: { loss: 1 / 7 } });
    tab.studio.play(id);
    await reaches(tab, id, { status: 'finished', checkpointStep: 10, secondsLeft: null });
    await hasFrames(tab, id, [0, 6, 7, 10]);
    expect(tab.state().notices).toEqual([]);
  });

  test('the queue goes in order, gives way to Play, and skips a run that was paused', async () => {
    const { tab, script, request } = await openBrowser();
    script.stopAt = 2;
    const [a, b, c, d] = await tab.studio.enqueue([...'ABCD'].map((name) => request(name)));
    await reaches(tab, a, { status: 'training', step: 2 });
    tab.studio.pause(b);
    tab.studio.play(d);
    await reaches(tab, d, { status: 'training', step: 2 });
    expect(tab.run(a).status).toBe('queued');
    script.stopAt = Infinity;
    await reaches(tab, c, { status: 'finished' });
    expect(script.trained).toEqual(['A', 'D', 'A', 'C']);
    expect(tab.run(b)).toMatchObject({ status: 'paused', step: 0 });
  });

  test('a fork starts where its parent stands, and a reset at step 0', async () => {
    const { tab, id } = await midRun();
    const restarted = await tab.studio.fork(id, { clip: 2 }, true);
    expect(tab.run(restarted)).toMatchObject({ step: 0, record: { forkedFrom: { id, step: 0 } } });
    const fork = await tab.studio.fork(id, { learningRate: 0.5 });
    expect(tab.state().selectedId).toBe(fork);
    expect(tab.run(fork)).toMatchObject({ step: 6, record: { forkedFrom: { id, step: 6 } } });
    const again = await tab.studio.reset(id);
    expect(tab.run(again)).toMatchObject({ step: 0, record: { name: 'A (2)', forkedFrom: null } });
    expect(tab.run(id).status).toBe('training');
  });

  test('a double click on Reset makes one run, however fast it is', async () => {
    const { tab, id } = await pausedRun();
    await Promise.all([tab.studio.reset(id), tab.studio.reset(id)]);
    await tab.studio.reset(tab.state().selectedId);
    expect(tab.state().runs.map(({ record }) => record.name)).toEqual(['A', 'A (2)']);
  });

  test('a run that diverges fails at its checkpoint, and the queue goes on', async () => {
    const { tab, script, request } = await openBrowser();
    script.divergeAt = 7;
    const [a, b] = await tab.studio.enqueue([request('A'), request('B', 3)]);
    await reaches(tab, b, { status: 'finished' });
    expect(tab.run(a)).toMatchObject({ status: 'failed', step: 4, losses: { loss: 1 / 4 } });
    script.divergeAt = null;
    await tab.act(/"A" stopped. The loss was NaN/);
    await reaches(tab, tab.state().selectedId, { step: 10, record: { forkedFrom: { step: 4 } } });
  });
});

describe('with a GPU', () => {
  async function playing(more) {
    const browser = await openBrowser();
    Object.assign(browser.script, { hasGpu: true }, more);
    const id = await browser.tab.studio.create(browser.request('A'));
    browser.tab.studio.play(id);
    return { ...browser, id };
  }

  test('the race comes before training, and once for a method', async () => {
    const { tab, id, request } = await playing({});
    await reaches(tab, id, { status: 'finished' });
    const { trainer } = tab.workers;
    const [next] = await tab.studio.enqueue([request('B')]);
    await reaches(tab, next, { status: 'finished' });
    expect(tab.workers.trainer).toBe(trainer);
    expect(tab.state()).toMatchObject({ backend: { name: 'webgpu' }, notices: [] });
  });

  test('a run that is opening when the user changes the backend is opened again', async () => {
    const { tab, script, request } = await openBrowser();
    script.holdsBack = ({ name }) => name === 'open';
    const id = await tab.studio.create(request('A'));
    await eventually(() => expect(tab.workers.trainer?.held).toHaveLength(1));
    script.holdsBack = () => false;
    tab.studio.chooseBackend('wasm');
    await hasFrames(tab, id, [0]);
    expect(tab.state().notices).toEqual([]);
  });

  test('a divergence that the processor does not repeat costs the GPU its place', async () => {
    const { tab, id } = await playing({ garbleAt: 7 });
    await reaches(tab, id, { status: 'finished' });
    expect(tab.notice(/"A" goes on from step 4 on the processor/)).toBeDefined();
    expect(tab.state().backend).toEqual({
      name: 'wasm',
      detail: 'fake; a run diverged on the GPU',
    });
  });

  test("one that it repeats is the run's own, and the next run has the GPU again", async () => {
    const { tab, id, script, request } = await playing({ divergeAt: 7 });
    await reaches(tab, id, { status: 'failed', step: 4 });
    const [next] = await tab.studio.enqueue([request('B', 3)]);
    await reaches(tab, next, { status: 'finished' });
    expect(script.trained).toEqual(['A', 'A', 'B']);
    expect(tab.state().backend.name).toBe('webgpu');
  });
});

test("a corpus's credit comes with a run file, and outlasts adding the corpus again", async () => {
  const { tab } = await openBrowser();
  const corpus = { ...toyCorpus(), styles: ['one', 'other'] };
  const source = { credit: 'A paper.', terms: 'CC0' };
  await tab.studio.importRun(new Blob([await tinyRunFile({ corpus: { ...corpus, source } })]));
  const id = await tab.studio.addCorpusJson(toJsonBytes(corpus));
  expect((await tab.studio.loadCorpus(id)).source).toEqual(source);
});

describe('deleting', () => {
  test('Undo brings back with a run the corpus that was deleted after it', async () => {
    const { tab, id, corpusId } = await pausedRun();
    await expect(tab.studio.removeCorpus(corpusId)).rejects.toThrow('is needed by "A"');
    await tab.studio.remove(id);
    await tab.studio.removeCorpus(corpusId);
    tab.studio.dismiss(tab.notice(/Deleted "toy"/).id);
    await tab.act(/Deleted "A"/);
    expect((await tab.studio.loadCorpus(corpusId)).name).toBe('toy');
  });

  test('Undo says so if another tab has deleted the corpus', async () => {
    const { tab, openTab, id, corpusId } = await pausedRun();
    await tab.studio.remove(id);
    await (await openTab()).studio.removeCorpus(corpusId);
    await tab.act(/Deleted "A"/);
    expect(tab.notice(/"A" is back, but its corpus is gone/)).toBeDefined();
  });

  test('a run is saved first, comes back whole on Undo, and is gone otherwise', async () => {
    const { tab, openTab, id } = await midRun();
    const reports = { evaluation: { step: 6 } };
    tab.studio.keepReports(id, reports);
    await tab.studio.remove(id);
    expect(tab.state()).toMatchObject({ runs: [], selectedId: null });
    await tab.act(/Deleted "A"/);
    expect(tab.run(id)).toMatchObject({ status: 'paused', step: 6, reports });
    await hasFrames(tab, id, [0, 6]);
    await tab.studio.remove(id);
    expect((await openTab()).state().runs).toEqual([]);
  });
});

describe('the analysis worker', () => {
  test('is never waited for, and gets step 0 and the newest snapshot, uncopied', async () => {
    const { tab, script, request } = await openBrowser();
    const first = await tab.studio.create(request('First'));
    await hasFrames(tab, first, [0]);
    script.holdsBack = snapshotsFrom(0);
    tab.studio.step(first);
    await holdsOne(tab);

    const id = await tab.studio.create(request('A'));
    for (let times = 0; times < 3; times++) tab.studio.step(id);
    await reaches(tab, id, { checkpointStep: 3 });
    // The trainer answers this after it has sent its last snapshot.
    await tab.studio.unknownWords(id, '');
    script.holdsBack = () => false;
    tab.workers.analysis.deliver();
    await hasFrames(tab, id, [0, 3]);
    const { request: sent } = tab.workers.analysis.sent.find(snapshotsFrom(3));
    expect(sent.snapshot.content.heldOut.data).toHaveLength(0);
  });

  test('lets the maps of a paused run settle, and those are what is stored', async () => {
    const { tab, openTab, id } = await pausedRun();
    const saves = () =>
      tab.workers.storage.sent
        .filter(({ name }) => name === 'saveHistory')
        .flatMap(({ request }) => request.history.frames.filter(({ step }) => step === 6));
    await eventually(() => expect(saves()).toHaveLength(2));
    const [first, settled] = saves();
    expect(settled.maps).not.toEqual(first.maps);
    await tab.studio.userFiles();
    const other = await openTab();
    await eventually(() => expect(other.run(id).history.frames.at(-1)).toEqual(settled));
  });

  test.each([0, 1])(
    'crashes on the snapshot of step %i, and the frame still comes',
    async (step) => {
      const { tab, script, request } = await openBrowser();
      script.holdsBack = snapshotsFrom(step);
      const id = await tab.studio.create(request('A', 1));
      tab.studio.play(id);
      await reaches(tab, id, { status: 'finished' });
      await holdsOne(tab);
      script.holdsBack = () => false;
      tab.workers.analysis.crash();
      await hasFrames(tab, id, [0, 1]);
      expect(
        tab.notice(/The analysis worker crashed \(injected\). It was restarted/),
      ).toBeDefined();
    },
  );

  test('gives up a frame that crashes it twice, or is not finite, and goes on', async () => {
    const { tab, script, id } = await midRun();
    script.holdsBack = snapshotsFrom(6);
    tab.studio.pause(id);
    for (let times = 0; times < 2; times++) {
      await holdsOne(tab);
      tab.workers.analysis.held = [];
      tab.workers.analysis.crash();
    }
    await eventually(() => expect(tab.notice(/could not be measured.*crashed/)).toBeDefined());
    Object.assign(script, { holdsBack: () => false, stopAt: Infinity, spoilAt: 7 });
    tab.studio.step(id);
    await eventually(() => expect(tab.notice(/could not be measured.*finite/)).toBeDefined());
    tab.studio.step(id);
    await hasFrames(tab, id, [0, 8]);
  });
});

describe('faults', () => {
  test('a trainer that crashes is replaced, and the run goes on from its checkpoint', async () => {
    const { tab, script, id } = await midRun();
    tab.workers.trainer.crash();
    script.stopAt = Infinity;
    await reaches(tab, id, { status: 'finished' });
    expect(tab.notice(/The trainer crashed.*"A" goes on from step 4\./)).toBeDefined();
    const steps = tab.run(id).history.losses.map(({ step }) => step);
    expect(steps).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  });

  test('a run that crashes four trainers with no save in between fails', async () => {
    const { tab, id } = await midRun();
    for (let times = 1; times <= 4; times++) {
      await reaches(tab, id, { status: 'training', step: 6 });
      tab.workers.trainer.crash();
      await new Promise((resolve) => setTimeout(resolve));
    }
    await reaches(tab, id, { status: 'failed', step: 4 });
  });

  test('when storage is full a run pauses, then goes on in memory until there is room', async () => {
    const { tab, script, id } = await midRun();
    const full = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
      throw new DOMException('No room', 'QuotaExceededError');
    });
    script.stopAt = Infinity;
    await reaches(tab, id, { status: 'paused', step: 8, refused: 'checkpoint' });
    await tab.act(/could not be saved, because storage is full/);
    expect(tab.downloads).toEqual(['A.unbraid']);

    tab.studio.step(id);
    await reaches(tab, id, { checkpointStep: 9, refused: 'checkpoint' });
    full.mockRestore();
    tab.studio.play(id);
    await reaches(tab, id, { status: 'finished', refused: null });
    expect(tab.state().notices).toEqual([]);
  });
});

describe('tabs', () => {
  test("a run shows its corpus's new name in every tab, also while it trains", async () => {
    const { tab, openTab, id, corpusId } = await midRun();
    await tab.studio.renameCorpus(corpusId, 'Renamed');
    for (const { run } of [tab, await openTab()])
      expect(run(id).record.corpus.name).toBe('Renamed');
  });

  test('a second tab follows the writer, and takes over when it lets go', async () => {
    const { tab, openTab, script, id } = await midRun();
    const other = await openTab();
    expect(other.run(id).status).toBe('watching');
    script.stopAt = 7;
    await reaches(other, id, { status: 'watching', step: 7 });
    await expect(other.studio.remove(id)).rejects.toThrow('training in another tab');

    tab.studio.pause(id);
    await reaches(other, id, { status: 'paused', step: 7 });
    other.studio.play(id);
    await reaches(tab, id, { status: 'watching' });
    script.stopAt = Infinity;
    await reaches(tab, id, { status: 'finished' });
    await hasFrames(tab, id, [0, 7, 10]);
  });

  test('after a reload a run is back at its checkpoint, and offers to go on', async () => {
    const { tab, openTab, script, id } = await midRun();
    tab.close();
    const reloaded = await openTab();
    expect(reloaded.run(id)).toMatchObject({ status: 'paused', step: 4 });
    expect(reloaded.notice(/"A" was interrupted.*step 4/)).toBeDefined();
    script.stopAt = Infinity;
    reloaded.studio.play(id);
    await reaches(reloaded, id, { status: 'finished' });
    expect(reloaded.state().notices).toEqual([]);
  });

  /** Reloads when the last snapshot of a run that is not selected is on its way to be measured. */
  async function reloadBeforeLastFrame(beforeClosing = () => {}) {
    const { tab, openTab, script, request } = await openBrowser();
    await tab.studio.create(request('Selected'));
    script.holdsBack = snapshotsFrom(10);
    const [id] = await tab.studio.enqueue([request('A')]);
    await reaches(tab, id, { status: 'finished' });
    await holdsOne(tab);
    await beforeClosing(id);
    tab.close();
    script.holdsBack = () => false;
    return { id, reloaded: await openTab() };
  }

  test('a run that finished just before a reload gets its last frame, unasked', async () => {
    const { id, reloaded } = await reloadBeforeLastFrame();
    await hasFrames(reloaded, id, [0, 10]);
    expect(reloaded.state().selectedId).not.toBe(id);
    expect(reloaded.state().notices).toEqual([]);
  });

  test('a finished run that was stored without its last frame gets it when it is read', async () => {
    const { id, reloaded } = await reloadBeforeLastFrame((id) =>
      new Connection().use((database) => updateRun(database, id, { playing: false })),
    );
    expect(reloaded.run(id).history).toBeNull();
    await reloaded.studio.loadHistory(id);
    await hasFrames(reloaded, id, [0, 10]);
  });

  test('a queue goes on by itself after a reload', async () => {
    const { tab, openTab, script, request } = await openBrowser();
    script.stopAt = 5;
    const [a, b] = await tab.studio.enqueue([request('A'), request('B')]);
    await reaches(tab, a, { step: 5 });
    tab.close();
    script.stopAt = Infinity;
    await reaches(await openTab(), b, { status: 'finished' });
    expect(script.trained).toEqual(['A', 'A', 'B']);
  });
});
