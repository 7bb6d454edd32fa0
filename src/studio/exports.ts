/** Runs as files. */
import type { RunInHand } from './storage/service.ts';
import { moving } from './rpc/peer.ts';
import type { Checkpoint } from '../storage/record.ts';
import { download } from '../support/download.ts';
import { analysed } from './analysis/client.ts';
import { historyOf } from './history.ts';
import { askStorage } from './storage/client.ts';
import { ask } from './queries.ts';
import { storedCheckpoint } from './saving.ts';
import { runOf } from './store.ts';
import { rollBack } from './trainer/client.ts';

/** A run that is training is ahead of what is stored. Null for one that starts from its seed. */
export async function newestCheckpoint(id: string): Promise<Checkpoint | null> {
  if (runOf(id).status === 'training') return ask('checkpoint', { id });
  await analysed(id);
  const checkpoint = await storedCheckpoint(id);
  const { status, step } = runOf(id);
  const wasDamaged = status === 'paused' && (checkpoint?.step ?? 0) < step;
  if (wasDamaged) rollBack(id);
  return checkpoint;
}

async function inHand(id: string): Promise<RunInHand> {
  const checkpoint = (await newestCheckpoint(id)) ?? (await ask('checkpoint', { id }));
  return { record: runOf(id).record, history: await historyOf(id), checkpoint };
}

export async function exportRun(
  id: string,
  { withCorpus }: { withCorpus: boolean },
): Promise<Blob> {
  const run = await inHand(id);
  return askStorage('exportRun', moving({ ...run, withCorpus }, run.checkpoint));
}

export async function exportWeights(id: string): Promise<Blob> {
  const run = await inHand(id);
  return askStorage('exportWeights', moving(run, run.checkpoint));
}

/** The way out when storage will not take a run. */
export async function downloadRun(id: string): Promise<void> {
  download(`${runOf(id).record.name}.unbraid`, await exportRun(id, { withCorpus: true }));
}
