/** Times a few steps of a run that is being planned, whenever no other run wants the trainer. */
import { moving } from './rpc/peer.ts';
import type { Watch } from '../support/progress.ts';
import { nextLull } from './driver.ts';
import { askStorage } from './storage/client.ts';
import type { RunRequest } from './state.ts';
import { askTrainer } from './trainer/client.ts';

/** Two timings at once would each count the other's steps. */
let lastEstimate: Promise<unknown> = Promise.resolve();

export function estimateSeconds(request: RunRequest, watch: Watch = {}): Promise<number> {
  const estimate = lastEstimate.then(() => timeInLull(request, watch));
  lastEstimate = estimate.catch(() => {});
  return estimate;
}

async function timeInLull(request: RunRequest, watch: Watch): Promise<number> {
  const lull = await nextLull();
  const signal = AbortSignal.any(watch.signal ? [lull, watch.signal] : [lull]);
  try {
    const settings = await askStorage('resolve', request, { signal });
    const corpusJson = await askStorage('corpusJson', request.corpusId, { signal });
    return await askTrainer('estimate', moving({ settings, corpusJson }), { ...watch, signal });
  } catch (error) {
    if (lull.aborted && !watch.signal?.aborted) return timeInLull(request, watch);
    throw error;
  }
}
