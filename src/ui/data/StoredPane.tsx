/** A corpus that is stored: its check, and what can be done with it. */
import { Pencil, Play, SlidersHorizontal, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { adviceOn } from '../../corpus/check/advice.ts';
import { BUILT_IN_CORPUS_ID } from '../../corpus/corpus.ts';
import { studio } from '../../studio/studio.ts';
import type { CorpusSummary } from '../../storage/record.ts';
import {
  attempt,
  Button,
  Callout,
  IconButton,
  Loading,
  RenameDialog,
  useAsync,
} from '../kit/index.ts';
import { CheckCard } from './CheckCard.tsx';
import { Credit } from './Credit.tsx';
import { Examples } from './Examples.tsx';
import { Recommended } from './Recommended.tsx';
import { checkStored } from './stored-checks.ts';
import { Notes } from './Notes.tsx';
import { setUpOn, trainOn } from './train-on.ts';

export function StoredPane({ corpus }: { corpus: CorpusSummary }): ReactNode {
  const { id, name } = corpus;
  const { value, error, pending } = useAsync(id, (signal) => checkStored(id, signal));
  const [isStarting, setStarting] = useState(false);
  const { source, untrainable } = value?.preview ?? {};
  const train = (): void => {
    setStarting(true);
    attempt(() => trainOn(id).finally(() => setStarting(false)));
  };
  const renaming = (close: () => void): ReactNode => (
    <RenameDialog
      title="Rename the corpus"
      current={name}
      onRename={(typed) => studio.renameCorpus(id, typed)}
      onClose={close}
    />
  );
  return (
    <>
      <header className="data-head row wrap">
        <h1 className="truncate">
          <bdi>{name}</bdi>
        </h1>
        <div className="data-buttons row wrap">
          {id !== BUILT_IN_CORPUS_ID && (
            <>
              <IconButton icon={Pencil} label="Rename" dialog={renaming} />
              <IconButton
                icon={Trash2}
                label="Delete"
                onClick={() => attempt(() => studio.removeCorpus(id))}
              />
            </>
          )}
          <Button icon={SlidersHorizontal} onClick={() => setUpOn(id)}>
            Set up a run
          </Button>
          <Button
            variant="primary"
            icon={Play}
            disabled={isStarting || Boolean(untrainable)}
            onClick={train}
          >
            Train
          </Button>
        </div>
      </header>
      {id === BUILT_IN_CORPUS_ID && (
        <p className="muted">
          Clauses of the King James Bible beside those of the World English Bible, both in the
          public domain. Whole chapters are held out.
        </p>
      )}
      {source && <Credit {...source} />}
      {untrainable && <Callout tone="error">{untrainable}</Callout>}
      {pending && <Loading>Checking the corpus</Loading>}
      {error && <Callout tone="error">{error}</Callout>}
      {value && (
        <>
          {value.check.recommendation && (
            <Recommended recommendation={value.check.recommendation} corpus={id} />
          )}
          <Notes notes={adviceOn(value.check)} />
          <CheckCard check={value.check} />
          <Examples preview={value.preview} />
        </>
      )}
    </>
  );
}
