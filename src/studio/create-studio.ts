/** Puts a studio together: state for the screens to read, and commands and queries to call. */
import type { StoreApi } from 'zustand/vanilla';
import { InputError } from '../support/errors.ts';
import { AnalysisClient } from './analysis/client.ts';
import type { Browser } from './browser.ts';
import { oneAtATime } from './one-at-a-time.ts';
import { Removal } from './removal.ts';
import { moving } from './rpc/peer.ts';
import { RunList } from './run-list.ts';
import { Scheduler } from './scheduler.ts';
import type { StudioCommands, StudioQueries, StudioState } from './state.ts';
import { StorageClient } from './storage/client.ts';
import { Store } from './store.ts';
import { Tabs, type News } from './tabs.ts';
import { TrainerClient } from './trainer/client.ts';

type Studio = StudioCommands & StudioQueries;

export function createStudio(browser: Browser): {
  studio: Studio;
  studioStore: StoreApi<StudioState>;
} {
  const store = new Store();
  const tabs = new Tabs(browser);
  const storage = new StorageClient(browser, store, tabs);
  const analysis = new AnalysisClient(browser, store, tabs, storage);
  const trainer = new TrainerClient(browser, store, tabs, storage, analysis);
  const parts = { browser, store, tabs, storage, analysis, trainer };
  const runs = new RunList(parts);
  const scheduler = new Scheduler(parts, runs);
  const removal = new Removal(parts, runs);
  /** Two timings at once would each count the other's steps. */
  const timeInTurn = oneAtATime();

  function hear({ data: news }: MessageEvent<News>): void {
    if (news.type === 'changed') runs.refresh().catch(() => {});
    else if (news.type === 'claimed') scheduler.watch(news.id);
    else if (news.type === 'frame') store.dispatch(news.id, { ...news, type: 'measured' });
    else if (tabs.watched.has(news.advance.id)) store.dispatch(news.advance.id, news);
  }

  const studio: Studio = {
    async start() {
      const backend = browser.recall('backend');
      if (backend === 'webgpu' || backend === 'wasm') store.set({ backendChoice: backend });
      browser.channel.onmessage = hear;
      try {
        for (const id of await tabs.claimedElsewhere()) scheduler.watch(id);
        const why = await runs.refresh();
        if (why)
          store.warn(
            `Runs last only until this tab closes, because ${why}. Export a run to keep it.`,
          );
        const remembered = store.find(browser.recall('selected') ?? '');
        runs.select((remembered ?? store.state.runs.at(-1))?.record.id ?? null);
      } finally {
        store.set({ ready: true });
      }
      scheduler.takeOver();
      storage.ask('purge', null).catch(() => {});
    },
    chooseBackend(backendChoice) {
      store.set({ backendChoice, backend: null });
      browser.remember('backend', backendChoice);
      store.inBackground(scheduler.changeBackend());
    },

    resolve: (request) => storage.ask('resolve', request),
    estimateSeconds(request, watch = {}) {
      const time = async (signal: AbortSignal): Promise<number> => {
        const settings = await storage.ask('resolve', request, { signal });
        const corpusJson = await storage.ask('corpusJson', request.corpusId, { signal });
        return trainer.ask('estimate', moving({ settings, corpusJson }), { ...watch, signal });
      };
      return timeInTurn(() => scheduler.whenIdle(time, watch));
    },
    create: async (request) => runs.select((await runs.create([request]))[0]),
    async enqueue(requests) {
      const ids = await runs.create(requests);
      scheduler.queue(ids);
      if (store.state.selectedId === null) runs.select(ids[0] ?? null);
      return ids;
    },
    queue: (ids) => scheduler.queue(ids),
    fork: (id, changes) => runs.fork(id, changes),
    reset: (id) => runs.reset(id),
    async openExample() {
      const opened = store.state.runs.find(({ record }) => record.recorded);
      if (opened) return runs.select(opened.record.id);
      const response = await browser.fetchExample().catch(() => null);
      if (response?.ok) return runs.import(await response.blob(), 'The example');
      throw new InputError('The example could not be fetched. Check the connection.');
    },

    select: (id) => runs.select(id),
    loadHistory: (id) => runs.show(id),
    play: (id) => scheduler.train(id, 'all'),
    pause: (id) => store.inBackground(scheduler.pause(id)),
    step: (id) => scheduler.train(id, 'step'),
    stepPhase: (id) => scheduler.train(id, 'phase'),
    async rename(id, name) {
      const marks = { record: { ...store.run(id).record, name: nameFrom(name) } };
      await runs.updateRow(id, marks);
      store.dispatch(id, { type: 'marked', marks });
    },
    keepReports: (id, reports) => store.dispatch(id, { type: 'reported', reports }),
    remove: (id) => scheduler.pause(id).then(() => removal.removeRun(id)),

    importRun: (file) => runs.import(file, file instanceof File ? file.name : 'This file'),
    exportRun: (id, options) => runs.export(id, options),
    exportWeights: (id) => runs.exportWeights(id),

    async addCorpusJson(json) {
      const id = await runs.changeCorpora(storage.ask('addCorpusJson', moving(json)));
      // A run that was opened without this corpus can train once it is opened again.
      for (const { record, status } of store.state.runs) {
        if (record.corpus.id === id && status === 'paused') trainer.close(record.id);
      }
      return id;
    },
    corpusJson: (id) => storage.ask('corpusJson', id),
    loadCorpus: (id) => storage.ask('loadCorpus', id),
    renameCorpus: async (id, name) =>
      runs.changeCorpora(storage.ask('renameCorpus', { id, name: nameFrom(name) })),
    removeCorpus: (id) => removal.removeCorpus(id),
    async addUserFile(name, bytes, watch) {
      await storage.ask('addUserFile', { name, bytes }, watch);
      await storage.measure();
    },
    userFile: (name) => storage.ask('loadUserFile', name),
    userFiles: () => storage.ask('listUserFiles', undefined),

    notify: (notice) => store.notify(notice),
    dismiss: (noticeId) => store.dismiss(({ id }) => id === noticeId),
    async requestPersistence() {
      if (await storage.persist()) return;
      store.notify({
        tone: 'info',
        text: 'The browser declined, so it may clear runs when the disk is nearly full. Export those that matter.',
      });
    },

    encode: (id, texts, watch) => trainer.query('encode', { id, texts }, watch),
    sampleVectors: (id) => trainer.query('sampleVectors', { id }),
    async place(id, text) {
      const maps = (await storage.history(id)).frames.at(-1)?.maps;
      if (!maps) throw new InputError('This run has no maps yet.');
      return trainer.query('place', { id, maps, text });
    },
    rewrite: (id, texts, target, beam, watch) =>
      trainer.query('rewrite', { id, texts, target, beam }, watch),
    unknownWords: (id, text) => trainer.query('unknownWords', { id, text }),
    evaluate: (id, options, watch) => trainer.query('evaluate', { id, options }, watch),
    paraphraseDetection: (id, request, watch) =>
      trainer.query('detectParaphrases', { id, request }, watch),
  };
  return { studio, studioStore: store.api };
}

function nameFrom(typed: string): string {
  if (typed.trim() === '') throw new InputError('A name cannot be empty.');
  return typed.trim();
}
