/** The list of runs, kept in step with the database and with other tabs. */
import type { StoredRun } from '../storage/database.ts';
import { forgetAnalysis } from './analysis/client.ts';
import { measureStorage } from './browser.ts';
import { historyOf } from './history.ts';
import { askStorage } from './storage/client.ts';
import { checkpointSteps, unsaved } from './saving.ts';
import type { RunStatus, RunView } from './state.ts';
import { findRun, isBusy, isFinished, patchRun, studioStore } from './store.ts';
import { announce, isWriter } from './tabs.ts';
import { closeRun } from './trainer/client.ts';

/** When each queued run joined the queue. */
export const queuedAt = new Map<string, number>();
/** The runs that another tab is writing. */
export const watched = new Set<string>();
/** The runs whose rows say that some tab is training them. */
export const markedPlaying = new Set<string>();
let updates = 0;

function restingStatus(run: RunView): RunStatus {
  if (watched.has(run.record.id)) return 'watching';
  if (run.failure !== null) return 'failed';
  if (isFinished(run)) return 'finished';
  return queuedAt.has(run.record.id) ? 'queued' : 'paused';
}

/** Gives a run the status that it has while this tab is not training it. */
export function rest(id: string): void {
  const run = findRun(id);
  if (run) patchRun(id, { status: restingStatus(run), secondsLeft: null });
}

/** Adds a stored run to the list, or brings its view up to date. */
export function adopt(row: StoredRun): void {
  const { record, step, losses, savedAt, failure } = row;
  const { id } = record;
  if (row.queuedAt === null) queuedAt.delete(id);
  else queuedAt.set(id, row.queuedAt);
  if (row.playing) markedPlaying.add(id);
  else markedPlaying.delete(id);
  checkpointSteps.set(id, step);

  const known = findRun(id);
  const fresh = { step, losses, savedAt, nextPhase: null, history: null };
  if (!known) {
    const view = { ...fresh, record, failure, progress: null, secondsLeft: null };
    studioStore.setState(({ runs }) => ({
      runs: [...runs, { ...view, status: 'paused' as const }].sort(
        (a, b) => a.record.createdAt - b.record.createdAt,
      ),
    }));
  } else {
    const rewritten = known.savedAt !== savedAt;
    if (rewritten) closeRun(id);
    if (watched.has(id)) return patchRun(id, { record, savedAt });
    if (rewritten || known.step !== step) {
      forgetAnalysis(id);
      patchRun(id, fresh);
      if (known.history) historyOf(id).catch(() => {});
    }
    patchRun(id, { record, failure });
    if (isBusy(known)) return;
  }
  rest(id);
}

export function drop(id: string): void {
  closeRun(id);
  forgetAnalysis(id);
  queuedAt.delete(id);
  studioStore.setState((state) => {
    const runs = state.runs.filter(({ record }) => record.id !== id);
    const newest = runs.at(-1)?.record.id ?? null;
    return { runs, selectedId: state.selectedId === id ? newest : state.selectedId };
  });
}

/**
 * Reads the database. A run that this tab is writing knows better than its row, and keeps its
 * view, except for the one that has `justBeenClaimed`. Gives why nothing is stored, if so.
 */
export async function refresh(justBeenClaimed?: string): Promise<string | null> {
  const updatesBefore = updates;
  const { runs, corpora, inMemory } = await askStorage('list', undefined);
  // The listing is from before that update, and would undo it.
  if (updates !== updatesBefore) return refresh(justBeenClaimed);

  const ours = (id: string): boolean => unsaved.has(id) || (isWriter(id) && id !== justBeenClaimed);
  for (const row of runs) {
    if (findRun(row.record.id) && ours(row.record.id))
      patchRun(row.record.id, { record: row.record });
    else adopt(row);
  }
  const stored = new Set(runs.map(({ record }) => record.id));
  for (const { record } of studioStore.getState().runs) {
    if (!stored.has(record.id) && !ours(record.id)) drop(record.id);
  }
  if (JSON.stringify(corpora) !== JSON.stringify(studioStore.getState().corpora)) {
    studioStore.setState({ corpora });
  }
  void measureStorage(inMemory !== null);
  return inMemory;
}

export async function updateStored(id: string, changes: Partial<StoredRun>): Promise<void> {
  updates++;
  await askStorage('updateRun', { id, changes });
  announce({ type: 'changed' });
}
