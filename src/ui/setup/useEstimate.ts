/** How long some runs would take on this machine, from a few real steps of each. */
import type { RunRequest } from '../../studio/state.ts';
import { studio } from '../../studio/studio.ts';
import { formatDuration, useAsync } from '../kit/index.ts';
import { useStudio } from '../useStudio.ts';

const TYPING_PAUSE_MS = 500;

/** Seconds, by backend and request. */
const measured = new Map<string, number>();

/** These hardly change what a step costs, and word vectors may need a download. */
const FREE = ['seed', 'wordVectors', 'adversaryWeight', 'motivatorWeight', 'pairWeight'];

function costOf({ corpusId, preset, changes }: RunRequest): RunRequest {
  const costly = Object.entries(changes).filter(([key]) => !FREE.includes(key));
  return { corpusId, preset, changes: Object.fromEntries(costly) };
}

/** A few steps tell the time of a run to within a tenth at best. */
function roughly(seconds: number): number {
  const grain = seconds < 20 ? 1 : seconds < 60 ? 5 : seconds < 180 ? 10 : 60;
  return grain * Math.round(seconds / grain);
}

interface Estimate {
  /** The time, or why there is none yet. */
  text: string;
  error?: string;
}

/** `share` is how much of their steps is still to be taken. */
export function useEstimate(requests: readonly RunRequest[] | null, share = 1): Estimate {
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
  return { text: `About ${formatDuration(roughly(share * seconds))} on this machine` };
}
