/** The IndexedDB database, version 1, and the connection to it. docs/formats.md describes it. */
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { Frame } from '../evaluation/frame.ts';
import { InputError, messageOf, StorageError } from '../support/errors.ts';
import type { CorpusSummary, History, RunRecord } from './record.ts';

const NAME = 'unbraid';
const VERSION = 1;

export interface StoredRun {
  record: RunRecord;
  /** Of its newest checkpoint, like `losses` and `savedAt`. Times are milliseconds since 1970. */
  step: number;
  losses: Record<string, number>;
  savedAt: number | null;
  /** Its place in the queue; null when it is not queued. */
  queuedAt: number | null;
  failure: string | null;
  /** Set while a tab trains it. If no tab holds its lock, that tab was closed or killed. */
  playing: boolean;
  /** A deleted run lingers for a while, so that deleting can be undone. */
  deletedAt: number | null;
}

/** Describes one version of a large value, and is written only once all its chunks are. */
export interface Manifest {
  owner: string;
  serial: number;
  header: string;
  byteLength: number;
  /** CRC-32 of the header, then of each chunk. */
  checksums: number[];
}

export interface Schema extends DBSchema {
  runs: { key: string; value: StoredRun };
  histories: { key: string; value: Omit<History, 'frames'> };
  frames: { key: [run: string, step: number]; value: Frame };
  corpora: { key: string; value: { summary: CorpusSummary; addedAt: number } };
  manifests: { key: [owner: string, serial: number]; value: Manifest };
  chunks: { key: [owner: string, serial: number, index: number]; value: ArrayBuffer };
}

export type Database = IDBPDatabase<Schema>;

/** The range of every array key that begins with these parts. */
export function under(...parts: (string | number)[]): IDBKeyRange {
  // An array sorts after any number or string.
  return IDBKeyRange.bound(parts, [...parts, []]);
}

export class Connection {
  /** Why nothing outlives the tab; null while all is well. */
  inMemory: string | null = null;
  readonly #onSuperseded: () => void;
  #database: Promise<Database> | null = null;
  #superseded = false;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(onSuperseded: () => void = () => {}) {
    this.#onSuperseded = onSuperseded;
  }

  /** Jobs run one at a time, in order, so a job may span several transactions. */
  use<T>(job: (database: Database) => Promise<T>): Promise<T> {
    const result = this.#queue
      .then(async () => {
        if (this.#superseded) throw new StorageError('another tab has taken over the storage');
        return job(await (this.#database ??= this.#openOrImitate()));
      })
      .catch((error: unknown) => {
        throw error instanceof InputError ? error : new StorageError(causeOf(error));
      });
    this.#queue = result.catch(() => {});
    return result;
  }

  async #openOrImitate(): Promise<Database> {
    try {
      return await this.#open();
    } catch (error) {
      this.inMemory = causeOf(error);
      await import('./in-memory.ts');
      return this.#open();
    }
  }

  async #open(): Promise<Database> {
    const database: Database = await openDB<Schema>(NAME, VERSION, {
      upgrade(created) {
        created.createObjectStore('runs', { keyPath: 'record.id' });
        created.createObjectStore('histories');
        created.createObjectStore('frames');
        created.createObjectStore('corpora', { keyPath: 'summary.id' });
        created.createObjectStore('manifests', { keyPath: ['owner', 'serial'] });
        created.createObjectStore('chunks');
      },
      // A newer release in another tab would wait for ever if this connection stayed open.
      blocking: () => {
        this.#superseded = true;
        database.close();
        this.#onSuperseded();
      },
      // The user cleared the site's data. The next job opens a new, empty database.
      terminated: () => (this.#database = null),
    });
    return database;
  }
}

function causeOf(error: unknown): string {
  const name = error instanceof Error ? error.name : '';
  if (name === 'QuotaExceededError') return 'storage is full';
  if (name === 'VersionError') return 'a newer Unbraid has upgraded the storage';
  if (name === 'StorageError') return messageOf(error);
  return `the browser refused storage (${messageOf(error)})`;
}
