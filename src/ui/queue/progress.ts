/** Which runs a queue's progress counts. */
import { min } from 'd3-array';
import type { RunView } from '../../studio/state.ts';

/**
 * The runs under way, and those that have finished since these were queued. With none under way,
 * the paused ones. A run that had finished before is no progress of theirs.
 */
export function runsInProgress(runs: readonly RunView[]): RunView[] {
  const underWay = runs.filter(({ status }) => !['paused', 'finished', 'failed'].includes(status));
  if (underWay.length === 0) return runs.filter(({ status }) => status === 'paused');
  const since = min(underWay, ({ queuedAt }) => queuedAt) ?? Infinity;
  const done = runs.filter(
    ({ status, savedAt }) => status === 'finished' && (savedAt ?? 0) > since,
  );
  return [...done, ...underWay];
}
