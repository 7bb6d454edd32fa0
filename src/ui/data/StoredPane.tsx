/** A corpus that is stored: its check, and what can be done with it. */
import { Pencil, Play, SlidersHorizontal, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { adviceOn } from '../../corpus/check/advice.ts';
import { BUILT_IN_CORPUS_ID } from '../../corpus/corpus.ts';
import { studio } from '../../studio/studio.ts';
import type { CorpusSummary } from '../../training/record.ts';
import {
  attempt,
  Button,
  Callout,
  Dialog,
  Field,
  IconButton,
  Loading,
  useAsync,
} from '../kit/index.ts';
import { CheckCard } from './CheckCard.tsx';
import { Examples } from './Examples.tsx';
import { examine } from './examinations.ts';
import { Notes } from './Notes.tsx';
import { setUpOn, trainOn } from './train-on.ts';

export function StoredPane({ corpus }: { corpus: CorpusSummary }): ReactNode {
  const { id, name } = corpus;
  const { value, error, pending } = useAsync(id, (signal) => examine(id, signal));
  const [isRenaming, setRenaming] = useState(false);
  const [isStarting, setStarting] = useState(false);
  const train = (): void => {
    setStarting(true);
    attempt(() => trainOn(id).finally(() => setStarting(false)));
  };
  return (
    <>
      <header className="data-head">
        <h1 className="truncate">
          <bdi>{name}</bdi>
        </h1>
        <div className="data-buttons">
          {id !== BUILT_IN_CORPUS_ID && (
            <>
              <IconButton icon={Pencil} label="Rename" onClick={() => setRenaming(true)} />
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
          <Button variant="primary" icon={Play} disabled={isStarting} onClick={train}>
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
      {pending && <Loading>Checking the corpus</Loading>}
      {error && <Callout tone="error">{error}</Callout>}
      {value && (
        <>
          <Notes notes={adviceOn(value.check)} />
          <CheckCard check={value.check} />
          <Examples glimpse={value.glimpse} />
        </>
      )}
      {isRenaming && <RenameDialog corpus={corpus} onClose={() => setRenaming(false)} />}
    </>
  );
}

function RenameDialog({
  corpus,
  onClose,
}: {
  corpus: CorpusSummary;
  onClose: () => void;
}): ReactNode {
  const [name, setName] = useState(corpus.name);
  return (
    <Dialog title="Rename the corpus" onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(() => studio.renameCorpus(corpus.id, name));
          onClose();
        }}
      >
        <Field label="Name">
          <input
            // oxlint-disable-next-line jsx-a11y/no-autofocus -- the dialog is opened to type here
            autoFocus
            dir="auto"
            maxLength={120}
            value={name}
            onFocus={(event) => event.target.select()}
            onChange={(event) => setName(event.target.value)}
          />
        </Field>
        <Button className="push" type="submit" variant="primary" disabled={!name.trim()}>
          Rename
        </Button>
      </form>
    </Dialog>
  );
}
