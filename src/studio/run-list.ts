/** The list of runs: how they join and leave it, and how it keeps in step with the database. */
import { methodOf } from '../methods/index.ts';
import type { SettingChanges } from '../methods/settings.ts';
import type { SavedKind } from '../storage/export/index.ts';
import type { ExportOptions } from '../storage/export/kinds.ts';
import type { StoredRun } from '../storage/database.ts';
import { StorageError } from '../support/errors.ts';
import type { AnalysisClient } from './analysis/client.ts';
import type { Browser } from './browser.ts';
import { oneAtATime } from './one-at-a-time.ts';
import { moving } from './rpc/peer.ts';
import { lacksFrame, viewOf, type Marks } from './run-events.ts';
import type { RunRequest } from './state.ts';
import type { StorageClient } from './storage/client.ts';
import type { RunWithoutCorpus } from './storage/service.ts';
import type { Store } from './store.ts';
import type { Tabs } from './tabs.ts';
import type { TrainerClient } from './trainer/client.ts';

/** What the list of runs, and all that is built on it, works with. */
export interface Parts {
  browser: Browser;
  store: Store;
  tabs: Tabs;
  storage: StorageClient;
  analysis: AnalysisClient;
  trainer: TrainerClient;
}

export class RunList {
  readonly #inTurn = oneAtATime();
  readonly #resets = new Map<string, Promise<string>>();
  #updates = 0;

  constructor(private readonly parts: Parts) {}

  /**
   * Reads the database. A run that this tab is writing knows better than its row, and keeps its
   * state, except for the one that has `justBeenClaimed`. Gives why nothing is stored, if so.
   */
  async refresh(justBeenClaimed?: string): Promise<string | null> {
    const { store, tabs, storage } = this.parts;
    const updatesBefore = this.#updates;
    const { runs, corpora, inMemory } = await storage.ask('list', undefined);
    // The listing is from before that update, and would undo it.
    if (this.#updates !== updatesBefore) return this.refresh(justBeenClaimed);

    if (JSON.stringify(corpora) !== JSON.stringify(store.state.corpora)) store.set({ corpora });
    const isOurs = (id: string): boolean =>
      Boolean(store.find(id)?.refused) || (tabs.isWriter(id) && id !== justBeenClaimed);
    for (const row of runs) {
      const { record } = row;
      if (!store.find(record.id) || !isOurs(record.id)) this.#adopt(row);
      else store.dispatch(record.id, { type: 'marked', marks: { record } });
    }
    const stored = new Set(runs.map(({ record }) => record.id));
    for (const { record } of store.state.runs) {
      if (!stored.has(record.id) && !isOurs(record.id)) this.drop(record.id);
      // A row has the name that its corpus had when the run was made.
      const { name } = corpora.find(({ id }) => id === record.corpus.id) ?? record.corpus;
      if (name === record.corpus.name) continue;
      const marks = { record: { ...record, corpus: { ...record.corpus, name } } };
      store.dispatch(record.id, { type: 'marked', marks });
    }
    void storage.measure(inMemory !== null);
    return inMemory;
  }

  /** Waits for a change to the corpora, and then shows it in every tab. */
  async changeCorpora<T>(change: Promise<T>): Promise<T> {
    const result = await change;
    await this.refresh();
    this.parts.tabs.announce({ type: 'changed' });
    return result;
  }

  async updateRow(id: string, changes: Partial<StoredRun>): Promise<void> {
    this.#updates++;
    await this.parts.storage.ask('updateRun', { id, changes });
    this.parts.tabs.announce({ type: 'changed' });
  }

  /** If storage refuses this it will refuse a checkpoint too, and that is when the user is told. */
  mark(id: string, marks: Marks): Promise<void> {
    this.parts.store.dispatch(id, { type: 'marked', marks });
    return this.updateRow(id, marks).catch(() => {});
  }

  select<Id extends string | null>(id: Id): Id {
    this.parts.store.set({ selectedId: id });
    if (id === null) return id;
    this.parts.browser.remember('selected', id);
    this.parts.store.inBackground(this.show(id));
    return id;
  }

  /** Reads the run's history, and has a selected or finished run measured if it lacks its frame. */
  async show(id: string): Promise<void> {
    const { store, storage, trainer } = this.parts;
    await storage.history(id).catch((error: unknown) => {
      if (store.find(id)) throw error;
    });
    const run = store.find(id);
    if (!run || run.activity || run.watched || !lacksFrame(run)) return;
    // Nothing is downloaded until the user presses Play.
    const { settings, corpus } = run.record;
    if (methodOf(settings).downloads(settings, run.step)) return;
    if (id === store.state.selectedId) store.inBackground(trainer.ensureFrame(id));
    else if (run.status === 'finished' && store.hasCorpus(corpus.id)) this.measureInTurn(id);
  }

  /** A comparison may want many runs measured, and each takes the memory of a model. */
  measureInTurn(id: string): void {
    const { store, trainer } = this.parts;
    store.inBackground(this.#inTurn(async () => store.find(id) && trainer.ensureFrame(id)));
  }

  /** They are made even if storage is full, and then say so at their first checkpoint. */
  async create(requests: RunRequest[]): Promise<string[]> {
    const { store, storage } = this.parts;
    const rows = await storage.ask('draft', requests);
    const refusal = await storage.ask('addRuns', rows).catch((error: unknown) => {
      if (error instanceof StorageError) return error;
      throw error;
    });
    const ids = rows.map((row) => this.#add(row));
    if (refusal) for (const id of ids) store.dispatch(id, { type: 'rowRefused' });
    return ids;
  }

  /** Without changes, the same run over again from step 0. */
  async fork(id: string, changes: SettingChanges | null, fromStart = false): Promise<string> {
    const { store, storage, trainer } = this.parts;
    const checkpoint = changes && !fromStart ? await trainer.newestCheckpoint(id) : null;
    const history = await storage.history(id);
    const request = { record: store.run(id).record, history, checkpoint, changes };
    return this.select(this.#add(await storage.ask('fork', moving(request, checkpoint))));
  }

  /** The second click of a double click finds the copy being made, or selected and untouched. */
  async reset(id: string): Promise<string> {
    const { status, step, losses } = this.parts.store.run(id);
    if (status === 'paused' && step === 0 && Object.keys(losses).length === 0) return id;
    const copy = this.#resets.get(id) ?? this.fork(id, null).finally(() => this.#resets.delete(id));
    this.#resets.set(id, copy);
    return copy;
  }

  async import(file: Blob, name: string): Promise<string> {
    const id = this.#add(await this.parts.storage.ask('importRun', { file, name }));
    await this.refresh();
    return this.select(id);
  }

  async export(id: string, options: { withCorpus: boolean }): Promise<Blob> {
    const run = await this.#whole(id);
    return this.parts.storage.ask('exportRun', moving({ ...run, ...options }, run.checkpoint));
  }

  async exportAs(id: string, kind: SavedKind, options: ExportOptions): Promise<Blob> {
    const run = await this.#whole(id);
    return this.parts.storage.ask('exportAs', moving({ ...run, ...options, kind }, run.checkpoint));
  }

  drop(id: string): void {
    const { store, trainer } = this.parts;
    trainer.rollBack(id);
    const runs = store.state.runs.filter(({ record }) => record.id !== id);
    if (store.state.selectedId === id) this.select(runs.at(-1)?.record.id ?? null);
    store.set({ runs });
  }

  async #whole(id: string): Promise<RunWithoutCorpus> {
    const { store, storage, trainer } = this.parts;
    const checkpoint =
      (await trainer.newestCheckpoint(id)) ?? (await trainer.query('checkpoint', { id }));
    return { record: store.run(id).record, history: await storage.history(id), checkpoint };
  }

  #add(row: StoredRun): string {
    this.#adopt(row);
    this.parts.tabs.announce({ type: 'changed' });
    return row.record.id;
  }

  /** Adds a stored run to the list, or brings it up to date. */
  #adopt(row: StoredRun): void {
    const { store, tabs, trainer, analysis } = this.parts;
    const { id } = row.record;
    const known = store.find(id);
    const watched = tabs.watched.has(id);
    if (!known) {
      const runs = [...store.state.runs, viewOf(row, watched)];
      return store.set({ runs: runs.sort((a, b) => a.record.createdAt - b.record.createdAt) });
    }
    if (known.savedAt !== row.savedAt) trainer.close(id);
    store.dispatch(id, { type: 'listed', row, watched });
    if (known.history && !store.run(id).history) {
      analysis.forget(id);
      this.show(id).catch(() => {});
    }
  }
}
