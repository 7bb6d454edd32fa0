/** The page's end of the trainer worker: its backend, and the runs that are open in it. */
import type { BackendName } from '../../compute/backend.ts';
import { MOST_GPU_FAULTS } from '../../engine/gpu-faults.ts';
import type { Run } from '../../engine/run.ts';
import type { Settings } from '../../methods/settings.ts';
import { hasText } from '../../storage/history.ts';
import type { Checkpoint } from '../../storage/record.ts';
import { DeviceError, WorkerError } from '../../support/errors.ts';
import type { Progress, Watch } from '../../support/progress.ts';
import type { AnalysisClient } from '../analysis/client.ts';
import type { Browser } from '../browser.ts';
import { moving, type Peer, type RequestOf, type ResultOf } from '../rpc/peer.ts';
import { Supervised } from '../rpc/supervised.ts';
import { lacksFrame } from '../run-events.ts';
import type { StorageClient } from '../storage/client.ts';
import type { Store } from '../store.ts';
import type { Tabs } from '../tabs.ts';
import type { Question, Trainer, TrainerHost } from './service.ts';

/** Where cores are scarce the analysis worker rests this many times as long as it worked. */
const ANALYSIS_REST_PER_WORK = 16;
const PLENTY_OF_CORES = 10;

interface OpenRun {
  ready: Promise<void>;
  cancel: AbortController;
  users: number;
}

/** Faults after which a new worker can take up the same work. */
export function isRecoverable(error: unknown): error is DeviceError | WorkerError {
  return error instanceof DeviceError || error instanceof WorkerError;
}

export class TrainerClient {
  /** Why the processor is used for the rest of this visit, unless the user chooses again. */
  gpuGivenUp: string | null = null;
  #gpuFaults = 0;
  /** Under `auto`, the faster backend for each method. Null where there is no GPU to think of. */
  #winners: Map<string, BackendName> | null = new Map();
  /** Those of the run that the trainer was last wanted for, which a new one starts by. */
  #settings!: Settings;
  #started: Promise<Peer<Trainer>> | null = null;
  readonly #open = new Map<string, OpenRun>();
  readonly #jobs = new Set<Promise<unknown>>();

  readonly #worker: Supervised<Trainer, TrainerHost> = new Supervised<Trainer, TrainerHost>({
    name: 'trainer',
    spawn: () => this.browser.workers.trainer(),
    host: {
      advanced: (advance) => {
        if (this.store.find(advance.id)?.watched) return;
        this.store.dispatch(advance.id, { type: 'advanced', advance });
        if (this.tabs.isWriter(advance.id)) this.tabs.announce({ type: 'advanced', advance });
      },
      save: ({ id, checkpoint }) => {
        this.#gpuFaults = 0;
        return this.storage.saveCheckpoint(id, checkpoint);
      },
      analyse: async ({ id, snapshot }) => {
        const start = performance.now();
        await this.analysis.analyse(id, snapshot, () => this.#observe(id));
        const onProcessor = this.store.state.backend?.name === 'wasm';
        const scarce = onProcessor && this.browser.cores < PLENTY_OF_CORES;
        return scarce ? ANALYSIS_REST_PER_WORK * (performance.now() - start) : 0;
      },
      userFile: async (name) => {
        const bytes = await this.storage.ask('loadUserFile', name);
        return bytes && moving(bytes);
      },
      deviceFailed: (message) => this.#worker.stop(new DeviceError(message)),
    },
    onStop: (reason) => {
      if (this.isGpuFault(reason) && ++this.#gpuFaults >= MOST_GPU_FAULTS) {
        this.gpuGivenUp = 'the GPU kept failing';
      }
      this.#started = null;
      for (const id of this.#open.keys()) this.store.dispatch(id, { type: 'closed' });
      this.#open.clear();
    },
  });

  constructor(
    private readonly browser: Browser,
    private readonly store: Store,
    private readonly tabs: Tabs,
    private readonly storage: StorageClient,
    private readonly analysis: AnalysisClient,
  ) {}

  readonly ask: Peer<Trainer>['call'] = async (...call) => {
    const peer = await (this.#started ??= this.#start());
    try {
      return await peer.call(...call);
    } catch (error) {
      // A new worker is the one sure way to a new device and to none of the old one's buffers.
      if (error instanceof DeviceError) this.#worker.stop(error, peer);
      throw error;
    }
  };

  /** Asks about a run, and once more if the trainer or its device failed meanwhile. */
  query<Name extends keyof Trainer>(
    name: Name,
    request: RequestOf<Trainer[Name]> & { id: string },
    watch?: Watch,
  ): Promise<ResultOf<Trainer[Name]>> {
    return this.#withRetry(request.id, () => this.ask(name, request, watch));
  }

  question<Name extends Question>(
    id: string,
    name: Name,
    args: Parameters<Run[Name]>,
    watch?: Watch,
  ): Promise<ResultOf<Run[Name]>> {
    return this.query('answer', { id, name, args }, watch) as Promise<ResultOf<Run[Name]>>;
  }

  /** On `wasm`, a DeviceError is a lost thread. */
  isGpuFault(error: unknown): boolean {
    return error instanceof DeviceError && this.store.state.backend?.name === 'webgpu';
  }

  /** The next call starts a new trainer on the backend that is then chosen. */
  replace(gpuGivenUp: string | null = null): void {
    this.#worker.stop(new WorkerError('The backend was changed.'));
    this.#gpuFaults = 0;
    this.gpuGivenUp = gpuGivenUp;
  }

  /**
   * Under `auto`, moves to the backend that is faster for this method, racing them if need be. That
   * takes a new trainer, so no run may be training.
   */
  async suit(settings: Settings, corpusId: string, watch: Watch): Promise<void> {
    this.#settings = settings;
    await (this.#started ??= this.#start());
    const { backend, backendChoice } = this.store.state;
    if (backendChoice !== 'auto' || this.gpuGivenUp || !this.#winners) return;
    if (this.#winners.get(settings.method) === backend?.name) return;
    const corpusJson = await this.storage.ask('corpusJsonIfHere', corpusId);
    if (!corpusJson) return;
    while (this.#jobs.size > 0) await Promise.allSettled(this.#jobs);
    watch.signal?.throwIfAborted();
    this.replace();
    this.#settings = settings;
    await (this.#started = this.#start(corpusJson, watch.onProgress));
  }

  /** The backends have been timed anew. */
  forgetWinners(): void {
    this.#winners?.clear();
  }

  isOpen(id: string): boolean {
    return this.#open.has(id);
  }

  /** Opens the run in the trainer if it must, and keeps it open until the job is done. */
  async withOpenRun<T>(id: string, job: () => Promise<T>): Promise<T> {
    const entry = this.#open.get(id) ?? this.#beginOpening(id);
    entry.users++;
    const doing = entry.ready.then(job);
    this.#jobs.add(doing);
    try {
      return await doing;
    } finally {
      this.#jobs.delete(doing);
      entry.users--;
    }
  }

  /** Has the run measured where it stands, unless it has been. */
  ensureFrame(id: string): Promise<void> {
    return this.#withRetry(id, () => this.ensureFrameOfOpen(id));
  }

  /** The same, within `withOpenRun`. */
  async ensureFrameOfOpen(id: string): Promise<void> {
    const run = this.store.run(id);
    if (run.watched || !hasText(run.history!) || this.analysis.isBehind(id)) return;
    if (lacksFrame(run)) await this.ask('observe', { id, losses: run.losses });
    if (this.store.run(id).status !== 'training') this.analysis.settle(id);
  }

  /** A run that is training is ahead of what is stored. Null for one that starts from its seed. */
  async newestCheckpoint(id: string): Promise<Checkpoint | null> {
    if (this.store.run(id).status === 'training') return this.query('checkpoint', { id });
    await this.analysis.caughtUp(id);
    const { checkpoint, fellBack } = await this.storage.loadCheckpoint(id);
    if (fellBack && !this.store.run(id).activity) this.rollBack(id);
    return checkpoint;
  }

  /** Stops a download or other preparation. A run that is open already is not affected. */
  cancelOpening(id: string): void {
    this.#open.get(id)?.cancel.abort();
  }

  close(id: string): void {
    this.cancelOpening(id);
    if (!this.#open.delete(id)) return;
    this.store.dispatch(id, { type: 'closed' });
    this.#started?.then((peer) => peer.call('close', id)).catch(() => {});
  }

  /** Drops whatever the workers hold of a run, and shows it as it is at its newest checkpoint. */
  rollBack(id: string): void {
    this.close(id);
    this.analysis.forget(id);
    this.store.dispatch(id, { type: 'rolledBack' });
  }

  #withRetry<T>(id: string, job: () => Promise<T>): Promise<T> {
    return this.withOpenRun(id, job).catch((error: unknown) => {
      if (isRecoverable(error)) return this.withOpenRun(id, job);
      throw error;
    });
  }

  #observe(id: string): Promise<void> {
    return this.query('observe', { id, losses: this.store.run(id).losses });
  }

  async #start(corpusJson?: Uint8Array, onProgress?: Watch['onProgress']): Promise<Peer<Trainer>> {
    const { peer } = this.#worker;
    try {
      const choice = this.gpuGivenUp ? 'wasm' : this.store.state.backendChoice;
      const settings = this.#settings;
      const request = moving({ choice, settings, corpusJson });
      const { name, detail, notice, timed } = await peer.call('start', request, { onProgress });
      const why = this.gpuGivenUp ? `; ${this.gpuGivenUp}` : '';
      this.store.set({ backend: { name, detail: detail + why } });
      if (notice) {
        this.gpuGivenUp = 'the GPU could not be used';
        this.store.warn(notice);
      } else if (timed) this.#winners?.set(settings.method, name);
      else if (choice === 'auto' && timed === undefined) this.#winners = null;
      return peer;
    } catch (error) {
      this.#worker.stop(error as Error, peer);
      throw error;
    }
  }

  #beginOpening(id: string): OpenRun {
    for (const [other, { users }] of this.#open) {
      if (users === 0 && other !== this.store.state.selectedId) this.close(other);
    }
    const cancel = new AbortController();
    const entry = { cancel, users: 0, ready: this.#load(id, cancel.signal) };
    this.#open.set(id, entry);
    entry.ready.catch(() => {
      if (this.#open.get(id) === entry) this.close(id);
    });
    return entry;
  }

  async #load(id: string, signal: AbortSignal): Promise<void> {
    const { store, storage } = this;
    const { record } = store.run(id);
    if (!this.#started) this.#settings = record.settings;
    const { sample } = await storage.history(id);
    const corpusJson = await storage.ask('corpusJsonIfHere', record.corpus.id);
    const { checkpoint } = await storage.loadCheckpoint(id);
    store.dispatch(id, { type: 'rolledBack' });

    const onProgress = (progress: Progress): void => {
      if (!signal.aborted) store.dispatch(id, { type: 'progressed', progress });
    };
    const request = moving({ record, corpusJson, checkpoint, sample });
    const opened = await this.ask('open', request, { signal, onProgress });
    await storage.history(id);
    store.dispatch(id, { type: 'opened', ...opened });
  }
}
