/** The guided experiments, and the dialog that sets one's runs going. */
import { FlaskConical, Play } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { BUILT_IN_CORPUS_ID } from '../../corpus/corpus.ts';
import type { RunRequest, RunView } from '../../studio/state.ts';
import { studio, studioStore } from '../../studio/studio.ts';
import { range } from '../../support/arrays.ts';
import { compareOnly } from '../compare/choice.ts';
import { useJob } from '../export/useJob.ts';
import { Button, Callout, Dialog, plural, Segmented, useAsync } from '../kit/index.ts';
import { requestsFor } from '../queue/sets.ts';
import { changesBetween } from '../setup/controls.ts';
import { useEstimate } from '../setup/useEstimate.ts';
import { EXPERIMENTS, type Experiment } from './guided.ts';

const BASE: RunRequest = { corpusId: BUILT_IN_CORPUS_ID, preset: 'classroom', changes: {} };

export function Experiments(): ReactNode {
  const [chosen, setChosen] = useState<Experiment | null>(null);
  return (
    <>
      <p>
        Each trains real models on the built-in corpus. Make your prediction first. What we measured
        is one seed on one machine, so expect your figures to be close, and not the same.
      </p>
      <ol className="experiments">
        {EXPERIMENTS.map((experiment) => (
          <li key={experiment.title} className="card">
            <h3>{experiment.title}</h3>
            <p>{experiment.question}</p>
            <details>
              <summary>What we measured</summary>
              <p>{experiment.finding}</p>
            </details>
            <Button
              icon={FlaskConical}
              aria-label={`Set it up: ${experiment.title}`}
              onClick={() => setChosen(experiment)}
            >
              Set it up
            </Button>
          </li>
        ))}
      </ol>
      {chosen && <Launch experiment={chosen} onClose={() => setChosen(null)} />}
    </>
  );
}

/** Experiments share variants, and a run that is already here need not be trained again. */
async function sortOut(requests: RunRequest[]): Promise<{ made: RunView[]; needed: RunRequest[] }> {
  const made: RunView[] = [];
  const needed: RunRequest[] = [];
  for (const request of requests) {
    const settings = await studio.resolve(request);
    const same = studioStore
      .getState()
      .runs.filter(
        ({ record, status }) => status !== 'failed' && !record.recorded && !record.forkedFrom?.step,
      )
      .filter(({ record }) => record.corpus.id === request.corpusId)
      .find(({ record }) => Object.keys(changesBetween(record.settings, settings)).length === 0);
    if (same) made.push(same);
    else needed.push(request);
  }
  return { made, needed };
}

function Launch({
  experiment,
  onClose,
}: {
  experiment: Experiment;
  onClose: () => void;
}): ReactNode {
  const [seedCount, setSeedCount] = useState(1);
  const seeds = range(seedCount).map((index) => index + 1);
  const plan = useAsync(String(seedCount), () =>
    sortOut(requestsFor(BASE, experiment.variants, seeds)),
  );
  const { made = [], needed = [] } = plan.value ?? {};
  const estimate = useEstimate(needed);
  const job = useJob();
  const error = plan.error ?? job.error ?? estimate.error;

  const start = (): void =>
    job.start('Queueing', async () => {
      const idsOf = (runs: RunView[]): string[] => runs.map(({ record }) => record.id);
      studio.queue(idsOf(made.filter(({ status }) => status === 'paused')));
      compareOnly([...idsOf(made), ...(await studio.enqueue(needed))]);
    });
  return (
    <Dialog
      title={experiment.title}
      onClose={onClose}
      actions={
        <>
          <output className="estimate small muted">{estimate.text}</output>
          <Button
            variant="primary"
            icon={Play}
            disabled={plan.pending || !plan.value || job.progress !== null}
            onClick={start}
          >
            {plan.value && needed.length === 0
              ? 'See the runs'
              : `Train ${plural(needed.length, 'run')}`}
          </Button>
        </>
      }
    >
      <p>
        {new Intl.ListFormat('en-GB').format(experiment.variants.map(({ name }) => `“${name}”`))}{' '}
        will appear under Compare while training goes on.
      </p>
      <Segmented
        label="Seeds"
        value={seedCount}
        onChange={setSeedCount}
        options={[
          { value: 1, label: 'One seed, for a quick look' },
          { value: 3, label: 'Three, for a spread' },
        ]}
      />
      {made.length > 0 && (
        <Callout>You already have {plural(made.length, 'run')} of these.</Callout>
      )}
      {error && <Callout tone="error">{error}</Callout>}
    </Dialog>
  );
}
