/** Stores checkpoints, and knows which runs have steps that storage would not take. */
import { moving } from './rpc/peer.ts';
import { StorageError } from '../support/errors.ts';
import type { Checkpoint } from '../storage/record.ts';
import { askOnceForPersistence, measureStorage } from './browser.ts';
import { historyOf, storeHistory } from './history.ts';
import { askStorage } from './storage/client.ts';
import { notify, patchRun, runOf, studioStore } from './store.ts';
import { announce } from './tabs.ts';

/** The step that each run would go back to: that of its newest checkpoint, stored or not. */
export const checkpointSteps = new Map<string, number>();
/** Runs whose newest state is only in this tab's memory. */
export const unsaved = new Set<string>();
const refused = new Set<string>();

/**
 * The first refusal is thrown, which pauses the run and tells the user. Someone who then plays on
 * has chosen to go on in memory, and every later save is a quiet attempt.
 */
export async function saveCheckpoint(id: string, checkpoint: Checkpoint): Promise<void> {
  const { step } = checkpoint;
  try {
    const savedAt = await storeHistory(await historyOf(id), (history) => {
      const request = { record: runOf(id).record, checkpoint, history };
      return askStorage('saveCheckpoint', moving(request, checkpoint));
    });
    checkpointSteps.set(id, step);
    unsaved.delete(id);
    refused.delete(id);
    patchRun(id, { savedAt });
    announce({ type: 'changed' });
    askOnceForPersistence();
  } catch (error) {
    if (!(error instanceof StorageError)) throw error;
    checkpointSteps.set(id, step);
    unsaved.add(id);
    if (refused.has(id)) return;
    refused.add(id);
    throw error;
  } finally {
    void measureStorage();
  }
}

/** The newest that is whole; null for a run that starts from its seed. */
export async function storedCheckpoint(id: string): Promise<Checkpoint | null> {
  const { checkpoint, savedAt, fellBack } = await askStorage('loadCheckpoint', id);
  const step = checkpoint?.step ?? 0;
  checkpointSteps.set(id, step);
  if (fellBack) {
    const { record, status } = runOf(id);
    patchRun(id, { savedAt, status: status === 'finished' ? 'paused' : status });
    notify({
      tone: 'warning',
      text: `The newest checkpoint of "${record.name}" was damaged, so the run is back at step ${step}.`,
    });
  }
  return checkpoint;
}

export function somethingIsUnsaved(): boolean {
  const { storage, runs } = studioStore.getState();
  return runs.some(({ record, step }) => step > 0 && (storage?.inMemory || unsaved.has(record.id)));
}
