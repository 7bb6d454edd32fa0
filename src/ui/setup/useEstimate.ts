/** How long some runs would take on this machine, from a few real steps of each. */
import type { RunRequest } from '../../studio/state.ts';
import { studio } from '../../studio/studio.ts';
import { formatDuration, useAsync } from '../kit/index.ts';
import { useStudio } from '../useStudio.ts';

const TYPING_PAUSE_MS = 500;

/** Seconds, by backend and request. */
const measured = new Map<string, number>();

/** Neither the seed nor word vectors change a step's cost, and the vectors may need a download. */
function costOf({ corpusId, preset, changes }: RunRequest): RunRequest {
  return { corpusId, preset, changes: { ...changes, seed: 1, wordVectors: '' } };
}

export interface Estimate {
  /** The time, or why there is none yet. */
  text: string;
  error?: string;
}

export function useEstimate(requests: readonly RunRequest[] | null): Estimate {
  const backend = useStudio((state) => state.backendChoice);
  const busy = useStudio((state) => state.runs.some(({ status }) => status === 'training'));
  const costs = (requests ?? []).map(costOf);
  const keys = costs.map((cost) => JSON.stringify([backend, cost]));
  const known = keys.every((key) => measured.has(key));

  const { error } = useAsync(
    known || busy ? null : keys.join(),
    async (signal) => {
      for (const [index, key] of keys.entries()) {
        signal.throwIfAborted();
        if (!measured.has(key))
          measured.set(key, await studio.estimateSeconds(costs[index], { signal }));
      }
    },
    TYPING_PAUSE_MS,
  );

  if (error || keys.length === 0) return { text: '', error };
  if (!known) return { text: busy ? 'Timed once training pauses' : 'Timing a few steps…' };
  const seconds = keys.reduce((sum, key) => sum + measured.get(key)!, 0);
  return { text: `About ${formatDuration(seconds)} on this machine` };
}
