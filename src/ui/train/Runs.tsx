/** The list of runs, and what can be done with each. */
import { Download, Ellipsis, FolderOpen, House, Pencil, Trash2 } from 'lucide-react';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import type { RunStatus, RunView } from '../../studio/state.ts';
import { studio } from '../../studio/studio.ts';
import { attempt, Button, Dialog, Field, FileButton, IconButton, Menu } from '../kit/index.ts';
import { StorageMeter } from '../shell/Machine.tsx';
import { useStudio } from '../useStudio.ts';

const RunExportDialog = lazy(async () => ({
  default: (await import('../export/RunExportDialog.tsx')).RunExportDialog,
}));

const STATUS_WORDS: Record<RunStatus, string> = {
  queued: 'queued',
  preparing: 'preparing',
  training: 'training',
  paused: 'paused',
  finished: 'finished',
  failed: 'stopped',
  watching: 'in another tab',
};

function openFiles(files: File[]): void {
  for (const file of files) attempt(async () => studio.select(await studio.importRun(file)));
}

export function Runs(): ReactNode {
  const runs = useStudio((state) => state.runs);
  const selectedId = useStudio((state) => state.selectedId);
  return (
    <div className="runs">
      <div className="rail-head">
        <h2 className="eyebrow">Runs</h2>
        {selectedId && (
          <IconButton
            size="small"
            icon={House}
            label="First screen"
            onClick={() => studio.select(null)}
          />
        )}
        <FileButton
          variant="quiet"
          size="small"
          icon={FolderOpen}
          multiple
          title="Open a run file"
          onFiles={openFiles}
        >
          Open
        </FileButton>
      </div>
      {runs.length === 0 ? (
        <p className="small muted">None yet. They stay in this browser.</p>
      ) : (
        <>
          <ul>
            {runs.toReversed().map((run) => (
              <RunItem key={run.record.id} run={run} selected={run.record.id === selectedId} />
            ))}
          </ul>
          <StorageMeter />
        </>
      )}
    </div>
  );
}

function RunItem({ run, selected }: { run: RunView; selected: boolean }): ReactNode {
  const [dialog, setDialog] = useState<'rename' | 'export' | null>(null);
  const close = (): void => setDialog(null);
  const { record, status, step } = run;
  const share = Math.min(1, step / record.settings.steps);
  return (
    <li className="run" data-status={status} data-selected={selected || undefined}>
      <button
        type="button"
        aria-current={selected}
        title={record.name}
        onClick={() => studio.select(record.id)}
      >
        <svg className="run-dial" viewBox="0 0 20 20" aria-hidden>
          <circle cx="10" cy="10" r="8" />
          <circle cx="10" cy="10" r="8" pathLength="1" strokeDasharray={`${share} 1`} />
        </svg>
        <bdi className="truncate">{record.name}</bdi>
        <span className="truncate small muted">
          {record.recorded ? 'recorded' : STATUS_WORDS[status]} · <bdi>{record.corpus.name}</bdi>
        </span>
      </button>
      <Menu
        label={`Actions for ${record.name}`}
        icon={Ellipsis}
        actions={[
          { label: 'Rename', icon: Pencil, run: () => setDialog('rename') },
          { label: 'Export', icon: Download, run: () => setDialog('export') },
          { label: 'Delete', icon: Trash2, run: () => studio.remove(record.id) },
        ]}
      />
      {dialog === 'rename' && <RenameDialog run={run} onClose={close} />}
      <Suspense>{dialog === 'export' && <RunExportDialog run={run} onClose={close} />}</Suspense>
    </li>
  );
}

function RenameDialog({
  run: { record },
  onClose,
}: {
  run: RunView;
  onClose: () => void;
}): ReactNode {
  const [name, setName] = useState(record.name);
  return (
    <Dialog title="Rename the run" onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(() => studio.rename(record.id, name.trim()));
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
