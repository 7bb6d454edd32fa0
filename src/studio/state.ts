/** What the screens can know. The rest of this folder makes it so, without React. */
import type { ParaphraseReport, Report } from '../evaluation/report.ts';
import type { Placement } from '../evaluation/snapshot.ts';
import type { BackendChoice } from '../compute/backend.ts';
import type { Progress } from '../support/progress.ts';
import type { StoredRun } from '../storage/database.ts';
import type { CorpusSummary, History, RunRequest } from '../storage/record.ts';

export type { BackendChoice, Placement, RunRequest };

export type RunStatus =
  'queued' | 'preparing' | 'training' | 'paused' | 'finished' | 'failed' | 'watching';

/** All that the page knows of a run. Only `applyEvent` changes it. */
export interface RunView extends Omit<StoredRun, 'deletedAt'> {
  /** Follows from the rest. */
  status: RunStatus;
  /** What this tab is doing with it. */
  activity: 'preparing' | 'training' | null;
  /** Another tab is its writer. */
  watched: boolean;
  /** The newest step, with its `losses`. While the run trains, its checkpoint is behind. */
  step: number;
  /** The step that it would go back to: that of its newest checkpoint, stored or not. */
  checkpointStep: number;
  /** What storage would not take, so that its newest state is only in this tab's memory. */
  refused: 'row' | 'checkpoint' | null;
  /** The phase that a single `stepPhase` would take; null until the run is open. */
  nextPhase: string | null;
  progress: Progress | null;
  secondsLeft: number | null;
  /** Null until `loadHistory` or `select` has read it. */
  history: History | null;
  /** They take minutes to make, so they outlast the dialog that shows them. */
  reports: { evaluation?: Report; paraphrases?: ParaphraseReport };
}

export interface Notice {
  id: number;
  tone: 'info' | 'warning' | 'error';
  text: string;
  action?: { label: string; run: () => unknown };
  /** The notice goes when this run next trains. */
  untilTrained?: string;
  onDismiss?: () => void;
}

export interface StudioState {
  /** False until the stored runs and corpora have been listed. */
  ready: boolean;
  /** Null until a trainer has started. `detail` is the adapter, or the threads and why. */
  backend: { name: 'webgpu' | 'wasm'; detail: string } | null;
  backendChoice: BackendChoice;
  /** The built-in corpus first. */
  corpora: CorpusSummary[];
  /** Oldest first. */
  runs: RunView[];
  selectedId: string | null;
  notices: Notice[];
  storage: { usedBytes: number; quotaBytes: number; persistent: boolean; inMemory: boolean } | null;
}
