/** The page's end of the storage worker: histories, checkpoints, and the room that they take. */
import type { Frame } from '../../evaluation/frame.ts';
import type { Checkpoint, History } from '../../storage/record.ts';
import type { HistoryUpdate, LoadedCheckpoint } from '../../storage/runs.ts';
import { StorageError } from '../../support/errors.ts';
import type { Browser } from '../browser.ts';
import { moving, type Peer } from '../rpc/peer.ts';
import { Supervised } from '../rpc/supervised.ts';
import type { Store } from '../store.ts';
import type { Tabs } from '../tabs.ts';
import type { StorageHost, StorageService } from './service.ts';

export class StorageClient {
  readonly #storedFrames = new WeakSet<Frame>();
  #askedForPersistence = false;

  readonly #worker = new Supervised<StorageService, StorageHost>({
    name: 'storage worker',
    spawn: () => this.browser.workers.storage(),
    host: {
      superseded: () =>
        this.store.warn(
          'Another tab has upgraded or cleared the storage, so this tab can no longer save.',
          { label: 'Reload', run: this.browser.reload },
        ),
    },
  });

  constructor(
    private readonly browser: Browser,
    private readonly store: Store,
    private readonly tabs: Tabs,
  ) {}

  readonly ask: Peer<StorageService>['call'] = (...call) => this.#worker.peer.call(...call);

  async history(id: string): Promise<History> {
    if (!this.store.run(id).history) {
      const history = await this.ask('loadHistory', id);
      for (const frame of history.frames) this.#storedFrames.add(frame);
      this.store.dispatch(id, { type: 'historyRead', history });
    }
    return this.store.run(id).history!;
  }

  /** A failure goes unsaid: the next checkpoint takes these frames along, and reports its own. */
  saveFrames(id: string): void {
    this.#saveHistory(id, (history) => this.ask('saveHistory', { id, history })).catch(() => {});
  }

  /**
   * The first refusal is thrown, which pauses the run and tells the user. Someone who then plays on
   * has chosen to go on in memory, and every later save is a quiet attempt.
   */
  async saveCheckpoint(id: string, checkpoint: Checkpoint): Promise<void> {
    const { step } = checkpoint;
    const { record, refused } = this.store.run(id);
    try {
      await this.history(id);
      const savedAt = await this.#saveHistory(id, (history) =>
        this.ask('saveCheckpoint', moving({ record, checkpoint, history }, checkpoint)),
      );
      this.store.dispatch(id, { type: 'saved', step, savedAt });
      this.tabs.announce({ type: 'changed' });
      // There is now something worth keeping. A refusal goes unremarked.
      if (!this.#askedForPersistence && !this.store.state.storage?.inMemory) void this.persist();
    } catch (error) {
      if (!(error instanceof StorageError)) throw error;
      this.store.dispatch(id, { type: 'checkpointRefused', step });
      if (refused !== 'checkpoint') throw error;
    } finally {
      void this.measure();
    }
  }

  /** The newest that is whole. */
  async loadCheckpoint(id: string): Promise<LoadedCheckpoint> {
    const loaded = await this.ask('loadCheckpoint', id);
    const step = loaded.checkpoint?.step ?? 0;
    this.store.dispatch(id, { type: 'checkpointRead', step });
    if (loaded.fellBack) {
      this.store.dispatch(id, { type: 'saved', step, savedAt: loaded.savedAt });
      const { name } = this.store.run(id).record;
      this.store.warn(
        `The newest checkpoint of "${name}" was damaged, so the run is back at step ${step}.`,
      );
    }
    return loaded;
  }

  /** True if the browser promises to keep what is stored. */
  async persist(): Promise<boolean> {
    this.#askedForPersistence = true;
    const granted = await this.browser.storageManager?.persist().catch(() => false);
    await this.measure();
    return granted ?? false;
  }

  async measure(inMemory?: boolean): Promise<void> {
    const { storageManager } = this.browser;
    const { usage = 0, quota = 0 } = (await storageManager?.estimate().catch(() => null)) ?? {};
    const persistent = (await storageManager?.persisted().catch(() => false)) ?? false;
    inMemory ??= this.store.state.storage?.inMemory ?? false;
    this.store.set({ storage: { usedBytes: usage, quotaBytes: quota, persistent, inMemory } });
  }

  /** Hands `save` the run's history without the frames that are stored already. */
  async #saveHistory<T>(id: string, save: (update: HistoryUpdate) => Promise<T>): Promise<T> {
    const history = this.store.run(id).history!;
    const frames = history.frames.filter((frame) => !this.#storedFrames.has(frame));
    const frameSteps = history.frames.map(({ step }) => step);
    const result = await save({ ...history, frames, frameSteps });
    for (const frame of frames) this.#storedFrames.add(frame);
    return result;
  }
}
