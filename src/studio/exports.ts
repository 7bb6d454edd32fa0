/** Runs as files. */
import { moving, type RequestOf } from '../services/peer.ts';
import type { Keeper } from '../services/keeper.ts';
import { analysed } from './analyst-client.ts';
import { historyOf } from './chronicle.ts';
import { askKeeper } from './keeper-client.ts';
import { ask } from './queries.ts';
import { runOf } from './store.ts';

type RunInHand = RequestOf<Keeper['exportWeights']>;

/** A run as it is now, which for one that is training is ahead of its stored checkpoint. */
export async function inHand(id: string, { evenAtStepZero = true } = {}): Promise<RunInHand> {
  const { status, step } = runOf(id);
  const live = status === 'training' || (step === 0 && evenAtStepZero);
  const checkpoint = live ? await ask('checkpoint', { id }) : null;
  if (!live) await analysed(id);
  return { record: runOf(id).record, history: await historyOf(id), checkpoint };
}

export async function exportRun(
  id: string,
  { withCorpus }: { withCorpus: boolean },
): Promise<Blob> {
  const run = await inHand(id);
  return askKeeper('exportRun', moving({ ...run, withCorpus }, run.checkpoint));
}

export async function exportWeights(id: string): Promise<Blob> {
  const run = await inHand(id);
  return askKeeper('exportWeights', moving(run, run.checkpoint));
}

/** The way out when storage will not take a run. */
export async function downloadRun(id: string): Promise<void> {
  const url = URL.createObjectURL(await exportRun(id, { withCorpus: true }));
  const download = `${runOf(id).record.name}.unbraid`;
  Object.assign(document.createElement('a'), { href: url, download }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
