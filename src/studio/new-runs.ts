/** The ways in which a run comes to be: from a request, from another run, or from a file. */
import { moving } from './rpc/peer.ts';
import { methodOf } from '../methods/index.ts';
import type { SettingChanges } from '../methods/settings.ts';
import type { StoredRun } from '../storage/database.ts';
import { InputError, StorageError } from '../support/errors.ts';
import { remember } from './browser.ts';
import { historyOf } from './history.ts';
import { newestCheckpoint } from './exports.ts';
import { askStorage } from './storage/client.ts';
import { adopt, refresh } from './roster.ts';
import { unsaved } from './saving.ts';
import type { RunRequest } from './state.ts';
import { findRun, inBackground, isBusy, runOf, studioStore } from './store.ts';
import { announce } from './tabs.ts';
import { ensureFrame } from './trainer/client.ts';

const EXAMPLE = 'example.unbraid';

export function select(id: string | null): void {
  studioStore.setState({ selectedId: id });
  if (id === null) return;
  remember('selected', id);
  inBackground(show(id));
}

/** A run lacks its newest frame when it is new, or was trained without frames, or was cut short. */
async function show(id: string): Promise<void> {
  const { frames } = await historyOf(id).catch((error: unknown) => {
    if (findRun(id)) throw error;
    return { frames: [] };
  });
  const run = findRun(id);
  if (!run || isBusy(run) || run.status === 'watching' || frames.at(-1)?.step === run.step) return;
  // Nothing is downloaded until the user presses Play.
  const { settings } = run.record;
  if (!methodOf(settings).downloads(settings, run.step)) await ensureFrame(id);
}

function arrived(row: StoredRun): string {
  adopt(row);
  announce({ type: 'changed' });
  return row.record.id;
}

function selected(id: string): string {
  select(id);
  return id;
}

/** They are made even if storage is full, and then say so at their first checkpoint. */
export async function createAll(requests: RunRequest[]): Promise<string[]> {
  const rows = await askStorage('draft', requests);
  await askStorage('addRuns', rows).catch((error: unknown) => {
    if (!(error instanceof StorageError)) throw error;
    for (const { record } of rows) unsaved.add(record.id);
  });
  return rows.map(arrived);
}

export async function create(request: RunRequest): Promise<string> {
  const [id] = await createAll([request]);
  return selected(id);
}

/** Without changes, the same run over again from step 0. */
export async function fork(id: string, changes: SettingChanges | null): Promise<string> {
  const checkpoint = changes && (await newestCheckpoint(id));
  const request = { record: runOf(id).record, history: await historyOf(id), checkpoint, changes };
  return selected(arrived(await askStorage('fork', moving(request, checkpoint))));
}

export async function importRun(file: Blob, name?: string): Promise<string> {
  name ??= file instanceof File ? file.name : 'This file';
  const id = arrived(await askStorage('importRun', { file, name }));
  await refresh();
  return selected(id);
}

export async function openExample(): Promise<string> {
  const opened = studioStore.getState().runs.find(({ record }) => record.recorded);
  if (opened) return selected(opened.record.id);
  const response = await fetch(new URL(EXAMPLE, document.baseURI)).catch(() => null);
  if (!response?.ok)
    throw new InputError('The example could not be fetched. Check the connection.');
  return importRun(await response.blob(), 'The example');
}
