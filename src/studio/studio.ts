/** The studio as the screens use it: state to read, and commands and queries to call. */
import { moving } from './rpc/peer.ts';
import { InputError } from '../support/errors.ts';
import {
  measureStorage,
  recall,
  remember,
  requestPersistence,
  stayAwakeWhileTraining,
  warnBeforeLeaving,
} from './browser.ts';
import { historyOf, noteAdvance, noteFrame } from './history.ts';
import {
  advance,
  changeBackend,
  pause,
  queue,
  reportInterruptions,
  takeUpQueue,
  watch,
} from './driver.ts';
import { estimateSeconds } from './estimates.ts';
import { exportRun, exportWeights } from './exports.ts';
import { askStorage } from './storage/client.ts';
import { create, createAll, fork, importRun, openExample, select } from './new-runs.ts';
import { queries } from './queries.ts';
import { changeCorpora, removeCorpus, removeRun } from './removal.ts';
import { refresh, updateStored, watched } from './roster.ts';
import { somethingIsUnsaved } from './saving.ts';
import type { StudioCommands, StudioQueries } from './state.ts';
import { dismiss, findRun, inBackground, notify, patchRun, runOf, studioStore } from './store.ts';
import { claimedElsewhere, onNews, type News } from './tabs.ts';
import { closeRun } from './trainer/client.ts';

export { studioStore };

async function start(): Promise<void> {
  const backend = recall('backend');
  if (backend === 'webgpu' || backend === 'wasm') studioStore.setState({ backendChoice: backend });
  stayAwakeWhileTraining();
  warnBeforeLeaving(somethingIsUnsaved);
  onNews(hear);

  try {
    for (const id of await claimedElsewhere()) inBackground(watch(id));
    const inMemory = await refresh();
    if (inMemory) {
      notify({
        tone: 'warning',
        text: `Runs last only until this tab closes, because ${inMemory}. Export a run to keep it.`,
      });
    }
    const remembered = findRun(recall('selected') ?? '');
    select((remembered ?? studioStore.getState().runs.at(-1))?.record.id ?? null);
  } finally {
    studioStore.setState({ ready: true });
  }
  takeUpQueue();
  reportInterruptions();
  askStorage('purge', null).catch(() => {});
}

function hear(news: News): void {
  if (news.type === 'changed') refresh().catch(() => {});
  else if (news.type === 'claimed') inBackground(watch(news.id));
  else if (news.type === 'frame') noteFrame(news.id, news.frame, news.sample);
  else if (watched.has(news.advance.id)) noteAdvance(news.advance);
}

function nameFrom(typed: string): string {
  if (typed.trim() === '') throw new InputError('A name cannot be empty.');
  return typed.trim();
}

export const studio: StudioCommands & StudioQueries = {
  ...queries,
  start,
  chooseBackend(backendChoice) {
    studioStore.setState({ backendChoice, backend: null });
    remember('backend', backendChoice);
    inBackground(changeBackend());
  },

  resolve: (request) => askStorage('resolve', request),
  estimateSeconds,
  create,
  async enqueue(requests) {
    const ids = await createAll(requests);
    queue(ids);
    if (studioStore.getState().selectedId === null) select(ids[0] ?? null);
    return ids;
  },
  queue,
  fork,
  reset: (id) => fork(id, null),
  openExample,

  select,
  loadHistory: async (id) => void (await historyOf(id)),
  play: (id) => advance(id, 'all'),
  pause: (id) => inBackground(pause(id)),
  step: (id) => advance(id, 'step'),
  stepPhase: (id) => advance(id, 'phase'),
  async rename(id, name) {
    const record = { ...runOf(id).record, name: nameFrom(name) };
    await updateStored(id, { record });
    patchRun(id, { record });
  },
  remove: removeRun,

  importRun: (file) => importRun(file),
  exportRun,
  exportWeights,

  async addCorpusJson(json) {
    const id = await changeCorpora(askStorage('addCorpusJson', moving(json)));
    // A run that was opened without this corpus can train once it is opened again.
    for (const { record, status } of studioStore.getState().runs) {
      if (record.corpus.id === id && status === 'paused') closeRun(record.id);
    }
    return id;
  },
  corpusJson: (id) => askStorage('corpusJson', id),
  loadCorpus: (id) => askStorage('loadCorpus', id),
  renameCorpus: async (id, name) =>
    changeCorpora(askStorage('renameCorpus', { id, name: nameFrom(name) })),
  removeCorpus,
  async addUserFile(name, bytes, following) {
    await askStorage('addUserFile', { name, bytes }, following);
    await measureStorage();
  },
  userFile: (name) => askStorage('loadUserFile', name),
  userFiles: () => askStorage('listUserFiles', undefined),

  notify: (notice) => void notify(notice),
  dismiss,
  requestPersistence,
};
