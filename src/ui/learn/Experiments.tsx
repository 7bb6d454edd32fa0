/** The guided experiments, and the dialog that sets one's runs going. */
import { FlaskConical } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { range } from '../../support/arrays.ts';
import { useChoice } from '../compare/choice.ts';
import { Button, Callout, Dialog, Segmented } from '../kit/index.ts';
import { BatchActions } from '../queue/BatchActions.tsx';
import { requestsFor } from '../queue/sets.ts';
import { useBatch } from '../queue/useBatch.ts';
import { Finding } from './Guide.tsx';
import { BASE, EXPERIMENTS, type Experiment } from './guided.ts';

export function Experiments(): ReactNode {
  return (
    <>
      <p>
        Each trains real models on the built-in corpus, and a run that two of them share is trained
        once. Make your prediction before you look. We measured one seed on one machine, so expect
        figures close to ours, and doubt any gap of a few hundredths.
      </p>
      <ol className="experiments">
        {EXPERIMENTS.map((experiment) => (
          <li key={experiment.title} className="card">
            <h3>{experiment.title}</h3>
            <p>{experiment.question}</p>
            <Finding experiment={experiment} />
            <Button
              icon={FlaskConical}
              aria-label={`Set it up: ${experiment.title}`}
              dialog={(close) => <Launch {...experiment} onClose={close} />}
            >
              Set it up
            </Button>
          </li>
        ))}
      </ol>
    </>
  );
}

function Launch({ title, variants, onClose }: Experiment & { onClose: () => void }): ReactNode {
  const [seedCount, setSeedCount] = useState(1);
  const seeds = range(seedCount).map((index) => index + 1);
  const batch = useBatch(requestsFor(BASE, variants, seeds), () =>
    useChoice.setState({ experiment: title }),
  );
  return (
    <Dialog title={title} onClose={onClose} actions={<BatchActions batch={batch} />}>
      <p>
        {new Intl.ListFormat('en-GB').format(variants.map(({ name }) => `“${name}”`))} will appear
        under Compare while training goes on.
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
