/** The storage worker: it owns the database, and does whatever else needs a whole corpus or run. */
import { loadBuiltInCorpus } from '../../corpus/built-in.ts';
import { BUILT_IN_CORPUS_ID, type Corpus } from '../../corpus/corpus.ts';
import {
  BUILT_IN_SUMMARY,
  forkedRun,
  newRun,
  settingsFor,
  summarise,
  withSample,
  type RunState,
} from '../../engine/state.ts';
import type { SettingChanges, Settings } from '../../methods/settings.ts';
import { Connection, type Database, type StoredRun } from '../../storage/database.ts';
import { fromJsonBytes, toJsonBytes } from '../../support/json.ts';
import * as library from '../../storage/library.ts';
import { checkRunFileSize, readRunFile, writeRunFile } from '../../storage/run-file.ts';
import * as runs from '../../storage/runs.ts';
import { exportFiles, type SavedKind } from '../../storage/export/index.ts';
import type { ExportOptions } from '../../storage/export/kinds.ts';
import { zipped } from '../../support/files.ts';
import type { RunRequest } from '../state.ts';
import { InputError, messageOf, StorageError } from '../../support/errors.ts';
import { upTo } from '../../storage/history.ts';
import { newRunId, numbered } from '../../engine/naming.ts';
import type {
  Checkpoint,
  CorpusSummary,
  History,
  RunRecord,
  SavedRun,
} from '../../storage/record.ts';
import { startHeartbeat } from '../rpc/heartbeat.ts';
import { moving, Peer, type Port } from '../rpc/peer.ts';

/** A deleted run that was not restored by then is freed at the next visit. */
const UNDO_MS = 10 * 60_000;

/** What the page offers to the storage worker. */
export interface StorageHost {
  superseded(): void;
}

export type RunWithoutCorpus = Omit<SavedRun, 'corpus'>;

export function serveStorage(port: Port): void {
  const page = new Peer<StorageHost>(port);
  page.serve(new StorageService(new Connection(() => void page.call('superseded', undefined))));
  startHeartbeat(page);
}

export class StorageService {
  /** Checkpoints that storage refused. They are the newest, so a run goes on from them. */
  readonly #unsaved = new Map<string, Checkpoint>();
  #lastCorpus: { id: string; corpus: Corpus } | null = null;
  #lastTime = 0;

  constructor(private readonly connection: Connection) {}

  /** `inMemory` says why nothing outlives the tab, and is null while all is well. */
  list(): Promise<{ runs: StoredRun[]; corpora: CorpusSummary[]; inMemory: string | null }> {
    return this.connection.use(async (database) => ({
      runs: await runs.listRuns(database),
      corpora: [BUILT_IN_SUMMARY, ...(await library.listCorpora(database))],
      inMemory: this.connection.inMemory,
    }));
  }

  async resolve({ corpusId, preset, changes }: RunRequest): Promise<Settings> {
    return settingsFor(await this.loadCorpus(corpusId), preset, changes);
  }

  /** Rows for new runs, not yet stored. */
  async draft(requests: RunRequest[]): Promise<StoredRun[]> {
    const corpora = await this.connection.use(library.listCorpora).catch(() => []);
    const rows = [];
    for (const request of requests) {
      const corpus = await this.loadCorpus(request.corpusId);
      const summary = [BUILT_IN_SUMMARY, ...corpora].find(({ id }) => id === request.corpusId);
      if (!summary) throw new InputError('This corpus is no longer in this browser.');
      const { record } = await newRun(request, corpus, summary);
      const name = request.name ?? (await this.#unusedName(record.name));
      rows.push(runs.newRow({ ...record, name, createdAt: this.#uniqueTime() }));
    }
    return rows;
  }

  addRuns(rows: StoredRun[]): Promise<void> {
    return this.#write((database) => runs.addRuns(database, rows));
  }

  updateRun({ id, changes }: { id: string; changes: Partial<StoredRun> }): Promise<void> {
    return this.connection.use((database) => runs.updateRun(database, id, changes));
  }

  /** Frees a deleted run, or without an id those that were deleted long enough ago. */
  async purge(id: string | null): Promise<void> {
    await this.connection.use((database) =>
      runs.purgeRuns(database, (other, at) => (id ? other === id : Date.now() - at > UNDO_MS)),
    );
  }

  /** Gives the time of the save. */
  async saveCheckpoint(request: {
    record: RunRecord;
    checkpoint: Checkpoint;
    history: runs.HistoryUpdate;
  }): Promise<number> {
    const { record, checkpoint, history } = request;
    const now = this.#uniqueTime();
    this.#unsaved.set(record.id, checkpoint);
    await this.#write((database) =>
      runs.saveCheckpoint(database, record, checkpoint, history, now),
    );
    this.#unsaved.delete(record.id);
    return now;
  }

  async loadCheckpoint(id: string): Promise<runs.LoadedCheckpoint> {
    const unsaved = this.#unsaved.get(id);
    if (unsaved) return { checkpoint: unsaved, savedAt: null, fellBack: false };
    return moving(await this.connection.use((database) => runs.loadCheckpoint(database, id)));
  }

  loadHistory(id: string): Promise<History> {
    return this.connection.use((database) => runs.loadHistory(database, id));
  }

  saveHistory({ id, history }: { id: string; history: runs.HistoryUpdate }): Promise<void> {
    return this.connection.use((database) => runs.saveHistory(database, id, history));
  }

  /** Without `changes` the new run is the same one over again, from step 0. */
  async fork({
    changes,
    ...parent
  }: Omit<RunState, 'corpus'> & { changes: SettingChanges | null }): Promise<StoredRun> {
    const corpus = await this.loadCorpus(parent.record.corpus.id);
    const fork = forkedRun({ ...parent, corpus }, { changes: changes ?? {} });
    const record = { ...fork.record, name: await this.#unusedName(fork.record.name) };
    if (fork.checkpoint) return this.#add(record, fork.checkpoint, fork.history);
    const row = runs.newRow(changes ? record : { ...record, forkedFrom: null });
    await this.addRuns([row]);
    return row;
  }

  /** Never replaces a run: a file that is opened twice gives two. */
  async importRun({ file, name }: { file: Blob; name: string }): Promise<StoredRun> {
    checkRunFileSize(file.size, name);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const { record, checkpoint, corpus, ...saved } = readRunFile(bytes, name);
    const history = withSample(saved.history, corpus ?? (await this.#findCorpus(record.corpus.id)));
    const taken = await this.connection.use((database) => database.getKey('runs', record.id));
    const known = await this.connection.use(library.listCorpora);
    const brought = corpus && !known.some(({ id }) => id === record.corpus.id);
    if (brought) await this.#addCorpus(corpus);
    try {
      return await this.#add(taken ? { ...record, id: newRunId() } : record, checkpoint, history);
    } catch (error) {
      if (brought) await this.deleteCorpus(record.corpus.id);
      throw new InputError(`${name} could not be opened, because ${messageOf(error)}.`);
    }
  }

  async exportRun(request: RunWithoutCorpus & { withCorpus: boolean }): Promise<Blob> {
    const { record, checkpoint, withCorpus } = request;
    const wanted = withCorpus && record.corpus.id !== BUILT_IN_CORPUS_ID;
    const corpus = wanted ? await this.#findCorpus(record.corpus.id) : null;
    const history = upTo(request.history, checkpoint.step);
    const bytes = writeRunFile({ record, checkpoint, history, corpus }, { withCorpus });
    return new Blob([bytes], { type: 'application/octet-stream' });
  }

  async exportAs(request: RunWithoutCorpus & ExportOptions & { kind: SavedKind }): Promise<Blob> {
    const files = await exportFiles(request, request.kind, request);
    if (request.kind !== 'html') return zipped(files);
    return new Blob([Object.values(files)[0] as string], { type: 'text/html' });
  }

  addCorpusJson(json: Uint8Array): Promise<string> {
    return this.#addCorpus(fromJsonBytes(json));
  }

  async loadCorpus(id: string): Promise<Corpus> {
    const corpus = await this.#findCorpus(id);
    if (corpus) return corpus;
    throw new InputError('The corpus is not in this browser. Add its files under Data first.');
  }

  /** As bytes, the page can pass a corpus on to another worker without copying it. */
  async corpusJson(id: string): Promise<Uint8Array> {
    return moving(toJsonBytes(await this.loadCorpus(id)));
  }

  async corpusJsonIfHere(id: string): Promise<Uint8Array | null> {
    return (await this.#findCorpus(id)) && this.corpusJson(id);
  }

  renameCorpus({ id, name }: { id: string; name: string }): Promise<void> {
    this.#lastCorpus = null;
    return this.connection.use((database) => library.renameCorpus(database, id, name));
  }

  deleteCorpus(id: string): Promise<void> {
    this.#lastCorpus = null;
    return this.connection.use((database) => library.deleteCorpus(database, id));
  }

  async addUserFile({ name, bytes }: { name: string; bytes: Uint8Array }): Promise<void> {
    await this.#write((database) => library.saveUserFile(database, name, bytes)).catch(
      refusalOf(name),
    );
  }

  listUserFiles(): Promise<string[]> {
    return this.connection.use(library.listUserFiles);
  }

  async loadUserFile(name: string): Promise<Uint8Array | null> {
    const bytes = await this.connection.use((database) => library.loadUserFile(database, name));
    return bytes && moving(bytes);
  }

  /** When storage is full, the runs that are only kept for undoing make room. */
  #write(job: (database: Database) => Promise<void>): Promise<void> {
    return this.connection.use((database) =>
      job(database).catch(async (error: unknown) => {
        const full = error instanceof Error && error.name === 'QuotaExceededError';
        if (!full || (await runs.purgeRuns(database, () => true)) === 0) throw error;
        return job(database);
      }),
    );
  }

  async #add(record: RunRecord, checkpoint: Checkpoint, whole: History): Promise<StoredRun> {
    const history = upTo(whole, checkpoint.step);
    const update = { ...history, frameSteps: history.frames.map(({ step }) => step) };
    const now = this.#uniqueTime();
    await this.#write((database) => runs.saveCheckpoint(database, record, checkpoint, update, now));
    return (await this.connection.use((database) => database.get('runs', record.id)))!;
  }

  async #addCorpus(corpus: Corpus): Promise<string> {
    const summary = summarise(corpus);
    // The same sentences keep their credit, however they come again. A damaged copy is replaced.
    const source = corpus.source ?? (await this.#findCorpus(summary.id).catch(() => null))?.source;
    const json = toJsonBytes({ ...corpus, source });
    this.#lastCorpus = null;
    await this.#write((database) => library.saveCorpus(database, summary, json)).catch(
      refusalOf(`"${corpus.name}"`),
    );
    return summary.id;
  }

  async #findCorpus(id: string): Promise<Corpus | null> {
    if (this.#lastCorpus?.id === id) return this.#lastCorpus.corpus;
    const corpus =
      id === BUILT_IN_CORPUS_ID
        ? await loadBuiltInCorpus()
        : await this.connection.use(async (database) => {
            const json = await library.loadCorpusJson(database, id);
            const row = await database.get('corpora', id);
            return json && row ? { ...fromJsonBytes<Corpus>(json), name: row.summary.name } : null;
          });
    if (corpus) this.#lastCorpus = { id, corpus };
    return corpus;
  }

  async #unusedName(name: string): Promise<string> {
    const rows = await this.connection.use(runs.listRuns).catch(() => []);
    const taken = rows.map(({ record }) => record.name);
    return numbered(name, taken);
  }

  /** Runs are ordered by time, and checkpoints told apart by it. */
  #uniqueTime(): number {
    return (this.#lastTime = Math.max(Date.now(), this.#lastTime + 1));
  }
}

function refusalOf(what: string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof StorageError)) throw error;
    throw new InputError(`${what} could not be kept, because ${error.message}.`);
  };
}
