/** The page's end of the analysis worker. Training never waits for anything here. */
import type { Frame } from '../../evaluation/frame.ts';
import type { Snapshot } from '../../evaluation/snapshot.ts';
import { messageOf, WorkerError } from '../../support/errors.ts';
import type { Browser } from '../browser.ts';
import { oneAtATime } from '../one-at-a-time.ts';
import { moving } from '../rpc/peer.ts';
import { Supervised } from '../rpc/supervised.ts';
import type { StorageClient } from '../storage/client.ts';
import type { Store } from '../store.ts';
import type { Tabs } from '../tabs.ts';
import type { AnalysisHost, AnalysisService } from './service.ts';

/** A run's snapshots that have no frame yet. */
interface Backlog {
  newest?: Snapshot;
  done?: Promise<void>;
  /** One of them has brought down the worker, so the next that does is given up. */
  crashed?: boolean;
}

export class AnalysisClient {
  readonly #backlogs = new Map<string, Backlog>();
  readonly #inTurn = oneAtATime();

  readonly #worker = new Supervised<AnalysisService, AnalysisHost>({
    name: 'analysis worker',
    spawn: () => this.browser.workers.analysis(),
    host: {
      refined: ({ id, step, maps, settled }) => {
        const frame = this.#newestFrame(id);
        if (frame?.step === step) this.#show(id, { ...frame, maps }, settled);
      },
    },
    onStop: ({ message }) =>
      this.store.warn(`${message} It was restarted, and training was not affected.`),
  });

  constructor(
    private readonly browser: Browser,
    private readonly store: Store,
    private readonly tabs: Tabs,
    private readonly storage: StorageClient,
  ) {}

  /**
   * Resolves when this snapshot, or a newer one of the run, has been dealt with. Its buffers are
   * handed over, so if the worker is lost, `observeAgain` must bring another.
   */
  analyse(id: string, snapshot: Snapshot, observeAgain: () => Promise<void>): Promise<void> {
    const backlog = this.#backlogs.get(id) ?? {};
    // A run that has gone back to a checkpoint is forgotten, and has another backlog or none.
    const isWanted = (): boolean => this.#backlogs.get(id) === backlog;
    // Step 0 is the baseline of every score and cannot be observed later, so it is never
    // overtaken, and is sent as a copy.
    const isBaseline = snapshot.step === 0;

    const measure = async (): Promise<void> => {
      if (!isWanted() || (backlog.newest !== snapshot && !isBaseline)) return;
      try {
        const request = { id, snapshot, previous: this.#newestFrame(id)?.maps ?? null };
        if (!isBaseline) moving(request, snapshot);
        const frame = await this.#worker.peer.call('analyse', request);
        if (isWanted()) this.#show(id, frame, true);
      } catch (error) {
        if (!(error instanceof WorkerError) || backlog.crashed) throw error;
        backlog.crashed = true;
        if (isBaseline) await measure();
        else if (isWanted() && backlog.newest === snapshot) await observeAgain();
      }
    };

    this.#backlogs.set(id, backlog);
    backlog.newest = snapshot;
    backlog.done = this.#inTurn(measure)
      .catch((error: unknown) =>
        this.store.warn(`A frame could not be measured: ${messageOf(error)}`),
      )
      .then(() => {
        if (isWanted() && backlog.newest === snapshot) this.#backlogs.delete(id);
      });
    return this.caughtUp(id);
  }

  isBehind(id: string): boolean {
    return this.#backlogs.has(id);
  }

  async caughtUp(id: string): Promise<void> {
    while (this.isBehind(id)) await this.#backlogs.get(id)!.done;
  }

  /** Lets the newest maps of a run that has stopped come to rest. */
  settle(id: string): void {
    void this.caughtUp(id).then(() => this.#tell('settle', id));
  }

  forget(id: string): void {
    this.#backlogs.delete(id);
    this.#tell('forget', id);
  }

  /** A worker that has yet to start, or is lost, has nothing to settle or forget. */
  #tell(name: 'settle' | 'forget', id: string): void {
    if (this.#worker.isRunning) this.#worker.peer.call(name, id).catch(() => {});
  }

  #newestFrame(id: string): Frame | undefined {
    return this.store.find(id)?.history?.frames.at(-1);
  }

  /** A frame that is `final` is also stored, and shown to other tabs. */
  #show(id: string, frame: Frame, final: boolean): void {
    const sample = this.store.find(id)?.history?.sample;
    if (!sample) return;
    this.store.dispatch(id, { type: 'measured', frame, sample });
    if (!final) return;
    this.tabs.announce({ type: 'frame', id, frame, sample });
    this.storage.saveFrames(id);
  }
}
