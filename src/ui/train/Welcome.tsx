/** The first screen: what the studio does, and one click to see it done. */
import { Film, Play } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { BUILT_IN_CORPUS_ID } from '../../corpus/corpus.ts';
import { studio } from '../../studio/studio.ts';
import { attempt, Button } from '../kit/index.ts';
import { Braid } from './Braid.tsx';
import './welcome.css';

async function trainClassroom(): Promise<void> {
  studio.play(
    await studio.create({ corpusId: BUILT_IN_CORPUS_ID, preset: 'classroom', changes: {} }),
  );
}

export function Welcome(): ReactNode {
  const [busy, setBusy] = useState(false);
  const once = (work: () => Promise<unknown>) => (): void => {
    setBusy(true);
    attempt(() => work().finally(() => setBusy(false)));
  };
  return (
    <div className="welcome column card">
      <div className="welcome-words">
        <h1>
          Pull <em>how</em> it is said apart from <em>what</em> it says.
        </h1>
        <p className="muted">
          Train a neural network, here in your browser, to split each sentence into a style and a
          content. Watch it learn, test whether it really did, and mix the two to rewrite anything.
        </p>
        <div className="row wrap">
          <Button
            variant="primary"
            size="large"
            icon={Play}
            disabled={busy}
            onClick={once(trainClassroom)}
          >
            Train a model
          </Button>
          <Button
            size="large"
            icon={Film}
            disabled={busy}
            onClick={once(() => studio.openExample())}
          >
            Open the recorded example
          </Button>
        </div>
        <output className="small muted">
          {busy
            ? 'Getting ready…'
            : 'It learns from the Bible in Early Modern and in modern English.'}
        </output>
      </div>
      <Braid />
      <ul className="welcome-paths muted">
        <li>
          <a href="#/data">Bring your own text</a>
          Drop files anywhere. Nothing leaves this machine.
        </li>
        <li>
          <a href="#/learn">Learn how it works</a>
          The idea, each score, and guided experiments.
        </li>
        <li>
          <a href="#/compare">Compare variants</a>
          Queue an ablation over seeds, and export the figures.
        </li>
      </ul>
    </div>
  );
}
