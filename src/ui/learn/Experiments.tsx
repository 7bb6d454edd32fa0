/** The guided experiments, and the dialog that sets one's runs going. */
import { FlaskConical } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { range } from '../../support/arrays.ts';
import { Button, Callout, Dialog, Segmented } from '../kit/index.ts';
import { BatchActions } from '../queue/BatchActions.tsx';
import { requestsFor } from '../queue/sets.ts';
import { useBatch } from '../queue/useBatch.ts';
import { BASE, EXPERIMENTS, type Experiment } from './guided.ts';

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

function Launch({
  experiment,
  onClose,
}: {
  experiment: Experiment;
  onClose: () => void;
}): ReactNode {
  const [seedCount, setSeedCount] = useState(1);
  const seeds = range(seedCount).map((index) => index + 1);
  const batch = useBatch(requestsFor(BASE, experiment.variants, seeds));
  return (
    <Dialog title={experiment.title} onClose={onClose} actions={<BatchActions batch={batch} />}>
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
      {batch.error && <Callout tone="error">{batch.error}</Callout>}
    </Dialog>
  );
}
