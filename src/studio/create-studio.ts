/** Puts a studio together: state for the screens to read, and all that they can ask for. */
import type { BackendChoice } from '../compute/backend.ts';
import type { StyleTarget } from '../engine/rewrite.ts';
import type { EvaluationOptions, ParaphraseRequest } from '../evaluation/report.ts';
import type { SettingChanges } from '../methods/settings.ts';
import { laidOut, type Layout } from '../evaluation/frame.ts';
import type { Start } from '../models/explanation.ts';
import type { SavedKind } from '../storage/export/index.ts';
import type { ExportOptions } from '../storage/export/kinds.ts';
import { InputError } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import { AnalysisClient } from './analysis/client.ts';
import type { Browser } from './browser.ts';
import { oneAtATime } from './one-at-a-time.ts';
import { Removal } from './removal.ts';
import { moving } from './rpc/peer.ts';
import { RunList } from './run-list.ts';
import { Scheduler } from './scheduler.ts';
import type { Notice, RunRequest, RunView } from './state.ts';
import { StorageClient } from './storage/client.ts';
import { Store } from './store.ts';
import { Tabs, type News } from './tabs.ts';
import { TrainerClient } from './trainer/client.ts';
import { diagnose } from './trainer/doctor.ts';

// oxlint-disable-next-line typescript/explicit-function-return-type -- it would only repeat the list below
export function createStudio(browser: Browser) {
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

  const studio = {
    /** Lists what is stored and takes up the queue. Called once. */
    async start() {
      const backend = browser.recall('backend');
      if (backend === 'webgpu' || backend === 'wasm') store.set({ backendChoice: backend });
      browser.channel.onmessage = hear;
      try {
        for (const id of await tabs.claimedElsewhere()) scheduler.watch(id);
        const why = await runs.refresh();
        if (why) {
          store.warn(
            `Runs last only until this tab closes, because ${why}. Export a run to keep it.`,
          );
        }
        const remembered = store.find(browser.recall('selected') ?? '');
        runs.select((remembered ?? store.state.runs.at(-1))?.record.id ?? null);
      } finally {
        store.set({ ready: true });
      }
      scheduler.takeOver();
      storage.ask('purge', null).catch(() => {});
    },
    chooseBackend(backendChoice: BackendChoice) {
      store.set({ backendChoice, backend: null });
      browser.remember('backend', backendChoice);
      store.inBackground(scheduler.changeBackend());
    },
    /** Checks and times both backends, once no run is training. */
    async testMachine(watch: Watch) {
      const test = (signal: AbortSignal): ReturnType<typeof diagnose> =>
        diagnose(browser, { ...watch, signal });
      const diagnosis = await timeInTurn(() => scheduler.whenIdle(test, watch));
      trainer.forgetWinners();
      return diagnosis;
    },

    /** The settings that a request comes to on its corpus. */
    resolve: (request: RunRequest) => storage.ask('resolve', request),
    /** Times a few real steps, and gives the seconds that the whole run would take. */
    estimateSeconds(request: RunRequest, watch: Watch = {}) {
      const time = async (signal: AbortSignal): Promise<number> => {
        const settings = await storage.ask('resolve', request, { signal });
        await trainer.suit(settings, request.corpusId, { signal });
        const corpusJson = await storage.ask('corpusJson', request.corpusId, { signal });
        return trainer.ask('estimate', moving({ settings, corpusJson }), { ...watch, signal });
      };
      return timeInTurn(() => scheduler.whenIdle(time, watch));
    },
    /** Makes a paused run at step 0, selects it, and gives its id. */
    create: async (request: RunRequest) => runs.select((await runs.create([request]))[0]),
    /** Adds runs to the queue, which trains them one at a time and survives a reload. */
    async enqueue(requests: RunRequest[]) {
      const ids = await runs.create(requests);
      scheduler.queue(ids);
      if (store.state.selectedId === null) runs.select(ids[0] ?? null);
      return ids;
    },
    /** Puts runs that exist already at the end of the queue. */
    queue: (ids: string[]) => scheduler.queue(ids),
    /** A new run from this one's checkpoint, or from step 0 if a change alters the model's shape. */
    fork: (id: string, changes: SettingChanges, fromStart = false) =>
      runs.fork(id, changes, fromStart),
    /** A new run like this one, at step 0, unless it has not begun. No command wipes a run. */
    reset: (id: string) => runs.reset(id),
    async openExample() {
      const opened = store.state.runs.find(({ record }) => record.recorded);
      if (opened) return runs.select(opened.record.id);
      const response = await browser.fetchExample().catch(() => null);
      if (response?.ok) return runs.import(await response.blob(), 'The example');
      throw new InputError('The example could not be fetched. Check the connection.');
    },

    select: (id: string | null): void => void runs.select(id),
    loadHistory: (id: string) => runs.show(id),
    play: (id: string) => scheduler.train(id, 'all'),
    /** Also cancels preparation, and takes a queued run out of the queue. */
    pause: (id: string) => store.inBackground(scheduler.pause(id)),
    step: (id: string) => scheduler.train(id, 'step'),
    stepPhase: (id: string) => scheduler.train(id, 'phase'),
    async rename(id: string, name: string) {
      const marks = { record: { ...store.run(id).record, name: nameFrom(name) } };
      await runs.updateRow(id, marks);
      store.dispatch(id, { type: 'marked', marks });
    },
    keepReports: (id: string, reports: RunView['reports']) =>
      store.dispatch(id, { type: 'reported', reports }),
    /** Deletes a run, and posts a notice that can undo it. */
    remove: (id: string) => scheduler.pause(id).then(() => removal.removeRun(id)),

    importRun: (file: Blob) => runs.import(file, file instanceof File ? file.name : 'This file'),
    exportRun: (id: string, options: { withCorpus: boolean }) => runs.export(id, options),
    exportAs: (id: string, kind: SavedKind, options: ExportOptions = {}) =>
      runs.exportAs(id, kind, options),

    /** A corpus passes through the page as UTF-8 JSON, so a large one costs its thread nothing. */
    async addCorpusJson(json: Uint8Array) {
      const id = await runs.changeCorpora(storage.ask('addCorpusJson', moving(json)));
      // A run that was opened without this corpus can train once it is opened again.
      for (const { record, status } of store.state.runs) {
        if (record.corpus.id === id && status === 'paused') trainer.close(record.id);
      }
      return id;
    },
    corpusJson: (id: string) => storage.ask('corpusJson', id),
    loadCorpus: (id: string) => storage.ask('loadCorpus', id),
    renameCorpus: async (id: string, name: string) =>
      runs.changeCorpora(storage.ask('renameCorpus', { id, name: nameFrom(name) })),
    removeCorpus: (id: string) => removal.removeCorpus(id),
    /** Keeps a file, such as word vectors, under a name that a setting can give. */
    async addUserFile(name: string, bytes: Uint8Array, watch?: Watch) {
      await storage.ask('addUserFile', { name, bytes }, watch);
      await storage.measure();
    },
    userFile: (name: string) => storage.ask('loadUserFile', name),
    userFiles: () => storage.ask('listUserFiles', undefined),

    notify: (notice: Omit<Notice, 'id'>) => store.notify(notice),
    dismiss: (noticeId: number) => store.dismiss(({ id }) => id === noticeId),
    async requestPersistence() {
      if (await storage.persist()) return;
      store.notify({
        tone: 'info',
        text: 'The browser declined, so it may clear runs when the disk is nearly full. Export those that matter.',
      });
    },

    // Questions to a run's newest weights. They work while it trains, and open it if they must.
    encode: (id: string, texts: string[], watch?: Watch) =>
      trainer.question(id, 'encode', [texts], watch),
    /** The vectors of `history.sample`, row for row. */
    sampleVectors: (id: string) => trainer.question(id, 'sampleVectors', []),
    async place(id: string, text: string, layout: Layout = 'tsne') {
      const maps = (await storage.history(id)).frames.at(-1)?.maps;
      if (!maps) throw new InputError('This run has no maps yet.');
      const style = maps.style && laidOut(maps.style, layout);
      const content = laidOut(maps.content, layout);
      return trainer.question(id, 'place', [text, { style, content }]);
    },
    rewrite: (id: string, texts: string[], target: StyleTarget, watch?: Watch) =>
      trainer.question(id, 'rewrite', [texts, target, undefined], watch),
    explain: (id: string, text: string, target: StyleTarget, start: Start) =>
      trainer.question(id, 'explain', [text, target, start]),
    unknownWords: (id: string, text: string) => trainer.question(id, 'unknownWords', [text]),
    /** The full scorecard. Training waits for it, so that every score is of the same step. */
    evaluate: (id: string, options: Partial<EvaluationOptions>, watch?: Watch) =>
      trainer.question(id, 'evaluate', [options], watch),
    paraphraseDetection: (id: string, request: ParaphraseRequest, watch?: Watch) =>
      trainer.question(id, 'detectParaphrases', [request], watch),
  };
  return { studio, studioStore: store.api };
}

function nameFrom(typed: string): string {
  if (typed.trim() === '') throw new InputError('A name cannot be empty.');
  return typed.trim();
}
