/** How far some runs have come, with one button to pause or finish them all. */
import { sum } from 'd3-array';
import { Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunView } from '../../studio/state.ts';
import { studio } from '../../studio/studio.ts';
import { Button, Callout, plural, ProgressBar } from '../kit/index.ts';
import { useStudio } from '../useStudio.ts';
import { runsInProgress } from './progress.ts';
import './queue.css';

export function QueueStatus({ ids }: { ids: string[] }): ReactNode {
  const runs = useStudio((state) => state.runs).filter(({ record }) => ids.includes(record.id));
  const having = (...statuses: RunView['status'][]): RunView[] =>
    runs.filter(({ status }) => statuses.includes(status));
  const [current] = having('training', 'preparing', 'watching');
  // The waiting ones first, or pausing the current run would start the next.
  const active = [...having('queued'), ...having('training', 'preparing')];
  const paused = having('paused');
  const counted = runsInProgress(runs);
  const finished = counted.filter(({ status }) => status === 'finished');
  const count = `${finished.length} of ${plural(counted.length, 'run')} finished`;

  return (
    <>
      {counted.length > 0 && (
        <section className="queue-status card padded row" aria-label="Queue">
          <ProgressBar
            progress={{
              task: current ? `${count}. Training ${current.record.name}` : count,
              done: sum(counted, (run) => run.step),
              total: sum(counted, (run) => run.record.settings.steps),
            }}
          />
          {active.length > 0 ? (
            <Button
              icon={Pause}
              onClick={() => active.forEach(({ record }) => studio.pause(record.id))}
            >
              Pause
            </Button>
          ) : (
            <Button
              icon={Play}
              disabled={paused.length === 0}
              onClick={() => studio.queue(paused.map(({ record }) => record.id))}
            >
              Finish them
            </Button>
          )}
        </section>
      )}
      {having('failed').map(({ record, failure }) => (
        <Callout key={record.id} tone="warning">
          {record.name} stopped. {failure}
        </Callout>
      ))}
    </>
  );
}
