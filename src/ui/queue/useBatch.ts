/** Some runs to compare: which are here already, how long the rest would take, and their start. */
import type { RunRequest } from '../../studio/state.ts';
import { studio, studioStore } from '../../studio/studio.ts';
import type { RunRecord } from '../../storage/record.ts';
import { compareOnly } from '../compare/choice.ts';
import { recipeOf } from '../compare/variants.ts';
import { useJob } from '../export/useJob.ts';
import { plural, useAsync } from '../kit/index.ts';
import { useEstimate } from '../setup/useEstimate.ts';

export interface Batch {
  /** What the button that starts it says. */
  label: string;
  /** The time it would take, and which runs need no training. */
  note: string;
  error: string | undefined;
  /** Null while it cannot start. */
  start: (() => void) | null;
}

export function useBatch(requests: RunRequest[], onStarted?: () => void): Batch {
  const plan = useAsync(requests.length > 0 ? JSON.stringify(requests) : null, () =>
    sortOut(requests),
  );
  const settled = plan.pending ? undefined : plan.value;
  const { made = [], needed = requests } = settled ?? {};
  const estimate = useEstimate(settled ? needed : null);
  const job = useJob();

  const start = (): void =>
    job.start('Queueing', async () => {
      const ids = made.map(({ id }) => id);
      studio.queue(ids);
      compareOnly([...ids, ...(await studio.enqueue(needed))]);
      onStarted?.();
    });
  const reused = made.length > 0 && `You have ${made.length} of the ${requests.length} already`;
  const nothingNew = reused ? 'See the runs' : 'Queue';
  return {
    label: needed.length > 0 ? `Queue ${plural(needed.length, 'run')}` : nothingNew,
    note: [reused, estimate.text].filter(Boolean).join('. '),
    error: plan.error ?? job.error ?? estimate.error,
    start: settled && job.progress === null ? start : null,
  };
}

/** The same settings and seed give the same run, so one that is here is not trained again. */
async function sortOut(
  requests: RunRequest[],
): Promise<{ made: RunRecord[]; needed: RunRequest[] }> {
  const records = studioStore
    .getState()
    .runs.flatMap(({ record, status }) => (status === 'failed' ? [] : [record]));
  const made: RunRecord[] = [];
  const needed: RunRequest[] = [];
  for (const request of requests) {
    const settings = await studio.resolve(request);
    const recipe = recipeOf({ corpus: { id: request.corpusId }, settings });
    const same = records.find(
      (record) => recipeOf(record) === recipe && record.settings.seed === settings.seed,
    );
    if (same) made.push(same);
    else needed.push(request);
  }
  return { made, needed };
}
