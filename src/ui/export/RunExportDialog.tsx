/** Exports a run: as a run file, as files for other programs, or as its rewrites of a file. */
import { Download, FileUp } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { BUILT_IN_CORPUS_ID, type Split } from '../../corpus/corpus.ts';
import { methodOf } from '../../methods/index.ts';
import type { Panel } from '../../storage/export/kinds.ts';
import { columnsOf } from '../../storage/history.ts';
import type { RunView } from '../../studio/state.ts';
import { studio } from '../../studio/studio.ts';
import { download } from '../../support/download.ts';
import type { Watch } from '../../support/progress.ts';
import { listed, quoted } from '../../support/wording.ts';
import { Button, Callout, Dialog, Field, FileButton, Select, Switch, Tabs } from '../kit/index.ts';
import { useStudio } from '../useStudio.ts';
import { JobStatus } from './JobStatus.tsx';
import { rewrittenFile, vectorsZip } from './run-exports.ts';
import { useJob, type Job } from './useJob.ts';

const SPLITS = { valid: 'Validation split', test: 'Test split', train: 'Training split' };
const PANELS = { all: 'Everything', maps: 'The maps', scores: 'The scores', mixer: 'The mixer' };

type PanelProps = { run: RunView };

export function RunExportDialog({ run, onClose }: PanelProps & { onClose: () => void }): ReactNode {
  const [tab, setTab] = useState('run');
  return (
    <Dialog title={`Export ${run.record.name}`} onClose={onClose}>
      <Tabs
        label="What to export"
        value={tab}
        onChange={setTab}
        tabs={[
          { key: 'run', label: 'Run file', panel: <RunFile run={run} /> },
          { key: 'html', label: 'Web page', panel: <WebPage run={run} /> },
          { key: 'pytorch', label: 'PyTorch', panel: <PyTorch run={run} /> },
          { key: 'vectors', label: 'Vectors', panel: <VectorFiles run={run} /> },
          { key: 'weights', label: 'Weights', panel: <Weights run={run} /> },
          { key: 'rewrites', label: 'Rewrites', panel: <Rewrites run={run} /> },
        ]}
      />
    </Dialog>
  );
}

function save(job: Job, name: string, make: (watch: Watch) => Promise<Blob | string>): void {
  job.start('Preparing the file', async (watch) => {
    const contents = await make(watch);
    if (!watch.signal.aborted) download(name, contents);
  });
}

interface SavePanelProps {
  name: string;
  make: (watch: Watch) => Promise<Blob>;
  children: ReactNode;
}

function SavePanel({ name, make, children }: SavePanelProps): ReactNode {
  const job = useJob();
  return (
    <div className="export-panel stack">
      {children}
      <JobStatus job={job} />
      <Button
        variant="primary"
        icon={Download}
        disabled={job.progress !== null}
        onClick={() => save(job, name, make)}
      >
        Download
      </Button>
    </div>
  );
}

function useHasCorpus({ record }: RunView): boolean {
  return useStudio(({ corpora }) => corpora.some(({ id }) => id === record.corpus.id));
}

function RunFile({ run }: PanelProps): ReactNode {
  const { id, name, corpus } = run.record;
  const hasCorpus = useHasCorpus(run);
  const [wanted, setWanted] = useState(true);
  const withCorpus = wanted && hasCorpus;
  return (
    <SavePanel name={`${name}.unbraid`} make={() => studio.exportRun(id, { withCorpus })}>
      <p>
        The whole run in one file. Drop it on Unbraid on any machine to see the same figures, or
        give it to the command line.
      </p>
      {corpus.id === BUILT_IN_CORPUS_ID ? (
        <Callout>It points to the built-in corpus, and holds no text of yours.</Callout>
      ) : (
        <>
          <Switch checked={withCorpus} disabled={!hasCorpus} onChange={setWanted}>
            Include the corpus
          </Switch>
          <Callout tone={withCorpus ? 'warning' : 'info'}>
            {withCorpus
              ? `The file holds corpus text: every sentence of ${corpus.name}, with any other columns that were kept from its table.`
              : 'The file holds no sentences, so it cannot train further without the corpus. Its vocabulary still lists words of the corpus.'}
          </Callout>
        </>
      )}
    </SavePanel>
  );
}

function WebPage({ run: { record, history } }: PanelProps): ReactNode {
  const columns = history ? columnsOf(history) : [];
  const [panel, setPanel] = useState<Panel>('all');
  const [withText, setWithText] = useState(true);
  return (
    <SavePanel
      name={`${record.name}.html`}
      make={() => studio.exportAs(record.id, 'html', { panel, withText })}
    >
      <p>
        One file for a slide, a course page or a notebook, which needs no connection. It has the
        maps, the timeline, the scores and, unless the model is a pretrained one, the mixer.
      </p>
      <Field label="Show">
        <Select value={panel} options={PANELS} onChange={setPanel} />
      </Field>
      <Switch checked={withText} onChange={setWithText}>
        Include the corpus text of the maps’ sentences
        {columns.length > 0 && `, with ${listed(columns.map(quoted))} from their table`}
      </Switch>
    </SavePanel>
  );
}

function PyTorch({ run: { record } }: PanelProps): ReactNode {
  return (
    <SavePanel
      name={`${record.name} pytorch.zip`}
      make={() => studio.exportAs(record.id, 'pytorch')}
    >
      <p>
        A folder with the weights, the tokeniser and a short <code>model.py</code>, whose{' '}
        <code>load(folder)</code> gives this model in PyTorch.
      </p>
      <Callout>The files hold no sentences. The vocabulary lists words of the corpus.</Callout>
    </SavePanel>
  );
}

function VectorFiles({ run }: PanelProps): ReactNode {
  const hasCorpus = useHasCorpus(run);
  const [split, setSplit] = useState<Split>('valid');
  const [withText, setWithText] = useState(true);
  if (!hasCorpus) {
    return (
      <div className="export-panel">
        <Callout>This run came without its corpus, so it has no sentences to encode.</Callout>
      </div>
    );
  }
  return (
    <SavePanel
      name={`${run.record.name} vectors.zip`}
      make={(watch) => vectorsZip(run, split, withText, watch)}
    >
      <p>A TSV file for each space and one of metadata, as Embedding Projector reads them.</p>
      <Field label="Sentences">
        <Select value={split} options={SPLITS} onChange={setSplit} />
      </Field>
      <Switch checked={withText} onChange={setWithText}>
        Include the corpus text in the metadata
      </Switch>
    </SavePanel>
  );
}

function Weights({ run: { record } }: PanelProps): ReactNode {
  return (
    <SavePanel
      name={`${record.name} weights.zip`}
      make={() => studio.exportAs(record.id, 'weights')}
    >
      <p>
        The weights that train, as <code>model.safetensors</code>, with the vocabulary and the
        settings beside them.
      </p>
      <Callout>The files hold no sentences. The vocabulary lists words of the corpus.</Callout>
    </SavePanel>
  );
}

function Rewrites({ run }: PanelProps): ReactNode {
  const { corpus, settings } = run.record;
  const job = useJob();
  const [style, setStyle] = useState(0);
  const styles = corpus.styles.map((label, value) => ({ value, label }));
  const rewrite = ([file]: File[]): void =>
    save(job, `${file.name.replace(/\.[^.]*$/, '')} ${corpus.styles[style]}.txt`, (watch) =>
      rewrittenFile(run, file, style, watch),
    );
  return (
    <div className="export-panel stack">
      <p>Give a text file with a sentence a line, and get one back with a rewrite a line.</p>
      <Field label="Rewrite as">
        <Select value={style} options={styles} onChange={setStyle} />
      </Field>
      {methodOf(settings).rewrites === 'retrieved' && (
        <Callout tone="warning">
          This method retrieves its rewrites, so the file will hold corpus text.
        </Callout>
      )}
      <JobStatus job={job} />
      <FileButton
        variant="primary"
        icon={FileUp}
        disabled={job.progress !== null}
        onFiles={rewrite}
      >
        Choose a file
      </FileButton>
    </div>
  );
}
