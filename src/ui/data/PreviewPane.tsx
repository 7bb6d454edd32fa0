/** A corpus before it is stored: how it was read, and every way to correct that. */
import { Play, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { adviceOn } from '../../corpus/check/advice.ts';
import { attempt, Button, Callout, Card, Loading, plural, ProgressBar } from '../kit/index.ts';
import { CheckCard } from './CheckCard.tsx';
import { CorpusFields } from './CorpusFields.tsx';
import { Credit } from './Credit.tsx';
import { Examples } from './Examples.tsx';
import { Files } from './Files.tsx';
import { Recommended } from './Recommended.tsx';
import {
  applyRemedy,
  cancel,
  discard,
  retry,
  store,
  undoCorrections,
  useNewCorpus,
} from './new-corpus.ts';
import { Notes } from './Notes.tsx';
import { trainOn } from './train-on.ts';

function Head(): ReactNode {
  const { name, reading, isStoring, failure } = useNewCorpus();
  const preview = reading?.preview;
  // Not disabled during a reading: pressing one can start it, by ending the typing of a correction.
  const isReady = Boolean(preview) && !isStoring && !failure;
  const train = async (): Promise<void> => {
    const id = await store();
    if (id) await trainOn(id);
  };
  return (
    <header className="data-head row wrap">
      <h1 className="visually-hidden">Preview of a new corpus</h1>
      <input
        aria-label="Name of the corpus"
        placeholder="New corpus"
        dir="auto"
        value={name ?? preview?.name ?? ''}
        onChange={(event) => useNewCorpus.setState({ name: event.target.value })}
      />
      <div className="data-buttons row wrap">
        <Button variant="quiet" onClick={discard}>
          Discard
        </Button>
        <Button disabled={!isReady} onClick={() => attempt(store)}>
          Add corpus
        </Button>
        <Button
          variant="primary"
          icon={Play}
          disabled={!isReady || preview?.untrainable !== null}
          onClick={() => attempt(train)}
        >
          Add and train
        </Button>
      </div>
    </header>
  );
}

function Problem(): ReactNode {
  const { failure, reading, corrections, entry } = useNewCorpus();
  const message = failure ?? reading?.problem?.message;
  const remedy = failure ? undefined : reading?.problem?.remedy;
  const isCorrected = JSON.stringify(corrections) !== JSON.stringify(entry?.corrections ?? {});
  const actions = (
    <div className="data-buttons row wrap">
      {failure && (
        <Button size="small" onClick={retry}>
          Try again
        </Button>
      )}
      {remedy && (
        <Button size="small" onClick={() => applyRemedy(remedy)}>
          {remedy.label}
        </Button>
      )}
      {isCorrected && (
        <Button size="small" icon={RotateCcw} onClick={undoCorrections}>
          Undo my corrections
        </Button>
      )}
    </div>
  );
  return (
    message && (
      <Callout tone="error" actions={actions}>
        {message}
      </Callout>
    )
  );
}

export function PreviewPane(): ReactNode {
  const { reading, check, isChecked, progress, failure, entry, isStoring } = useNewCorpus();
  const preview = failure ? null : reading?.preview;
  return (
    <>
      <Head />
      {entry && <Credit {...entry} />}
      {progress && (
        <div className="data-progress card padded" data-floating={reading ? '' : undefined}>
          <ProgressBar progress={progress} />
          <Button disabled={isStoring} onClick={cancel}>
            Cancel
          </Button>
        </div>
      )}
      <Problem />
      {preview?.untrainable && <Callout tone="error">{preview.untrainable}</Callout>}
      <output className="visually-hidden">
        {isChecked &&
          check &&
          `Read ${plural(check.sentences, 'sentence')} in ${plural(check.styles.length, 'style')}.`}
      </output>
      {reading && (
        <div className="stack" aria-busy={!isChecked} inert={isStoring}>
          <Notes
            notes={[...reading.notes, ...(preview && check ? adviceOn(check) : [])]}
            leftOut={reading.leftOut}
            onRemedy={applyRemedy}
          />
          {check?.recommendation && (
            <Recommended recommendation={check.recommendation} corpus={store} />
          )}
          {preview && check && <CheckCard check={check} isStale={!isChecked} />}
          {preview && !check && (
            <Card title="Corpus check" className="data-checking">
              <Loading>Checking</Loading>
            </Card>
          )}
          {(reading.stylesAsRead.length > 1 || reading.numericLabels) && (
            <div className="data-columns">
              {preview && <Examples preview={preview} />}
              <CorpusFields reading={reading} />
            </div>
          )}
          <Files reports={reading.files} />
        </div>
      )}
    </>
  );
}
