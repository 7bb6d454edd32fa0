/** The list of runs, and what can be done with each. */
import {
  Download,
  Ellipsis,
  FolderOpen,
  House,
  Pencil,
  SlidersHorizontal,
  Trash2,
} from 'lucide-react';
import { lazy, Suspense, useEffect, useRef, useState, type ReactNode } from 'react';
import type { RunStatus, RunView } from '../../studio/state.ts';
import { studio } from '../../studio/studio.ts';
import { attempt, FileButton, IconButton, Menu, RenameDialog } from '../kit/index.ts';
import { StorageMeter } from '../shell/Machine.tsx';
import { useStudio } from '../useStudio.ts';
import { SettingsDialog } from './SettingsDialog.tsx';

const RunExportDialog = lazy(async () => ({
  default: (await import('../export/RunExportDialog.tsx')).RunExportDialog,
}));

const STATUS_WORDS: Partial<Record<RunStatus, string>> = {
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
    <div className="runs column">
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
          <ul className="scrolls">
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
  const [dialog, setDialog] = useState<'settings' | 'rename' | 'export' | null>(null);
  const close = (): void => setDialog(null);
  const { record, status, step } = run;
  const share = Math.min(1, step / record.settings.steps);
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (selected) item.current!.scrollIntoView({ block: 'nearest' });
  }, [selected]);
  return (
    <li ref={item} className="run" data-status={status} data-selected={selected || undefined}>
      <button
        type="button"
        aria-current={selected}
        title={`${record.name}, on ${record.corpus.name}`}
        onClick={() => studio.select(record.id)}
      >
        <svg className="run-dial" viewBox="0 0 20 20" aria-hidden>
          <circle cx="10" cy="10" r="8" />
          <circle cx="10" cy="10" r="8" pathLength="1" strokeDasharray={`${share} 1`} />
        </svg>
        <bdi className="truncate">{record.name}</bdi>
        <span className="truncate small muted">
          {record.recorded ? 'recorded' : (STATUS_WORDS[status] ?? status)} ·{' '}
          <bdi>{record.corpus.name}</bdi>
        </span>
      </button>
      <Menu
        label={`Actions for ${record.name}`}
        icon={Ellipsis}
        actions={[
          { label: 'Settings', icon: SlidersHorizontal, run: () => setDialog('settings') },
          { label: 'Rename', icon: Pencil, run: () => setDialog('rename') },
          { label: 'Export', icon: Download, run: () => setDialog('export') },
          { label: 'Delete', icon: Trash2, run: () => studio.remove(record.id) },
        ]}
      />
      {dialog === 'settings' && <SettingsDialog record={record} onClose={close} />}
      {dialog === 'rename' && (
        <RenameDialog
          title="Rename the run"
          current={record.name}
          onRename={(name) => studio.rename(record.id, name)}
          onClose={close}
        />
      )}
      <Suspense>{dialog === 'export' && <RunExportDialog run={run} onClose={close} />}</Suspense>
    </li>
  );
}
