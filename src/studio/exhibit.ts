/**
 * Stands in for studio.ts in an exported page: one run that cannot train, on the page's own thread,
 * with no storage and no workers.
 */
import { startBackend } from '../compute/backend.ts';
import { Run } from '../engine/run.ts';
import { laidOut } from '../evaluation/frame.ts';
import type { Resources } from '../models/model.ts';
import type { Recording } from '../storage/recording.ts';
import { InputError } from '../support/errors.ts';
import type { createStudio } from './create-studio.ts';
import { viewOf } from './run-events.ts';
import { Store } from './store.ts';

type Studio = ReturnType<typeof createStudio>['studio'];

const NO_FILES: Resources = { modelFile: async () => null, userFile: async () => null };

const store = new Store();
export const studioStore = store.api;
let shown: Recording;
let opened: Promise<Run> | undefined;

export function show(recording: Recording): void {
  const { record, history, checkpoint } = (shown = recording);
  const step = checkpoint?.step ?? history.frames.at(-1)!.step;
  const row = {
    record,
    step,
    losses: {},
    savedAt: null,
    queuedAt: null,
    playing: false,
    failure: null,
    deletedAt: null,
  };
  const run = { ...viewOf(row, false), history, status: 'finished' as const };
  store.set({ ready: true, runs: [run], selectedId: record.id });
}

async function open(): Promise<Run> {
  if (!shown.checkpoint) throw new InputError('This page holds no model.');
  const backend = await startBackend('wasm', { threads: 1 });
  return Run.open({ ...shown, corpus: null }, { backend, resources: NO_FILES });
}

const run = (): Promise<Run> => (opened ??= open());

export const studio: Pick<Studio, 'explain' | 'notify' | 'place' | 'rewrite' | 'unknownWords'> = {
  notify: (notice) => store.notify(notice),
  explain: async (_, ...question) => (await run()).explain(...question),
  async place(_, text, layout = 'tsne') {
    const { style, content } = shown.history.frames.at(-1)!.maps;
    const maps = { style: style && laidOut(style, layout), content: laidOut(content, layout) };
    return (await run()).place(text, maps);
  },
  rewrite: async (_, texts, target) => (await run()).rewrite(texts, target),
  unknownWords: async (_, text) => (await run()).unknownWords(text),
};
