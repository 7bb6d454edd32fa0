/** What the screens can know and ask for. The rest of this folder makes it so, without React. */
import type {
  EvaluationOptions,
  ParaphraseReport,
  ParaphraseRequest,
  Report,
} from '../evaluation/report.ts';
import type { Placement } from '../evaluation/snapshot.ts';
import type { BackendChoice } from '../compute/backend.ts';
import type { Corpus } from '../corpus/corpus.ts';
import type { Encoded } from '../models/model.ts';
import type { SettingChanges, Settings } from '../methods/settings.ts';
import type { Progress, Watch } from '../support/progress.ts';
import type { StoredRun } from '../storage/database.ts';
import type { CorpusSummary, History, RunRequest } from '../storage/record.ts';
import type { StyleTarget } from '../engine/rewrite.ts';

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

export interface StudioCommands {
  /** Lists what is stored and takes up the queue. Called once. */
  start(): Promise<void>;
  chooseBackend(choice: BackendChoice): void;

  /** The settings that a request comes to on its corpus. */
  resolve(request: RunRequest): Promise<Settings>;
  /** Times a few real steps, and gives the seconds that the whole run would take. */
  estimateSeconds(request: RunRequest, watch?: Watch): Promise<number>;
  /** Makes a paused run at step 0, selects it, and gives its id. */
  create(request: RunRequest): Promise<string>;
  /** Adds runs to the queue, which trains them one at a time and survives a reload. */
  enqueue(requests: RunRequest[]): Promise<string[]>;
  /** Puts runs that exist already at the end of the queue. */
  queue(ids: string[]): void;
  /** A new run from this one's checkpoint, or from step 0 if a change alters the model's shape. */
  fork(id: string, changes: SettingChanges): Promise<string>;
  /** A new run like this one, at step 0, unless it has not begun. No command wipes a run. */
  reset(id: string): Promise<string>;
  /** Opens the recorded example, and gives its id. */
  openExample(): Promise<string>;

  select(id: string | null): void;
  /** A finished run that lacks its last frame is then measured. */
  loadHistory(id: string): Promise<void>;
  play(id: string): void;
  /** Also cancels preparation, and takes a queued run out of the queue. */
  pause(id: string): void;
  step(id: string): void;
  stepPhase(id: string): void;
  rename(id: string, name: string): Promise<void>;
  keepReports(id: string, reports: RunView['reports']): void;
  /** Deletes a run, and posts a notice that can undo it. */
  remove(id: string): Promise<void>;

  importRun(file: Blob): Promise<string>;
  exportRun(id: string, options: { withCorpus: boolean }): Promise<Blob>;

  /** A corpus passes through the page as UTF-8 JSON, so a large one costs its thread nothing. */
  addCorpusJson(json: Uint8Array): Promise<string>;
  corpusJson(id: string): Promise<Uint8Array>;
  loadCorpus(id: string): Promise<Corpus>;
  renameCorpus(id: string, name: string): Promise<void>;
  removeCorpus(id: string): Promise<void>;
  /** Keeps a file, such as word vectors, under a name that a setting can give. */
  addUserFile(name: string, bytes: Uint8Array, watch?: Watch): Promise<void>;
  userFiles(): Promise<string[]>;
  userFile(name: string): Promise<Uint8Array | null>;

  notify(notice: Omit<Notice, 'id'>): void;
  dismiss(noticeId: number): void;
  requestPersistence(): Promise<void>;
}

/**
 * Questions to a run's newest weights. They work while it trains, and open it if they must.
 * A failure rejects with a message that can be shown as it is.
 */
export interface StudioQueries {
  encode(id: string, texts: string[], watch?: Watch): Promise<Encoded>;
  /** The vectors of `history.sample`, row for row. */
  sampleVectors(id: string): Promise<Encoded>;
  place(id: string, text: string): Promise<Placement>;
  rewrite(
    id: string,
    texts: string[],
    target: StyleTarget,
    beam?: number,
    watch?: Watch,
  ): Promise<string[]>;
  unknownWords(id: string, text: string): Promise<string[]>;
  /** The full scorecard. Training waits for it, so that every score is of the same step. */
  evaluate(id: string, options: Partial<EvaluationOptions>, watch?: Watch): Promise<Report>;
  paraphraseDetection(
    id: string,
    request: ParaphraseRequest,
    watch?: Watch,
  ): Promise<ParaphraseReport>;
  /** A zip of model.safetensors, vocabulary.txt and settings.json. */
  exportWeights(id: string): Promise<Blob>;
}
