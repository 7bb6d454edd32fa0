/** Runs in the database: a row, a history, frames, and the two newest checkpoints. */
import type { Frame } from '../evaluation/frame.ts';
import type { NamedArrays } from '../support/arrays.ts';
import type { RandomState } from '../support/random.ts';
import { EMPTY_HISTORY } from './history.ts';
import type { Checkpoint, History, RunRecord } from './record.ts';
import { withAddedSettings } from './added-settings.ts';
import { under, type Database, type StoredRun } from './database.ts';
import {
  atomically,
  deleteBlobs,
  readBlob,
  writeBlob,
  type StoredBlob,
  type Transaction,
} from './blobs.ts';

/** The one before the newest is there in case the newest is damaged. */
const CHECKPOINTS_KEPT = 2;

/** A history in which only the frames that are new need be present. */
export interface HistoryUpdate extends History {
  /** The steps of all the frames that the history has. Other stored frames are deleted. */
  frameSteps: number[];
}

/** A checkpoint's header. Its bytes are the weights' values and then the optimiser's. */
interface Header {
  step: number;
  savedAt: number;
  random: RandomState;
  vocabulary: string[];
  counters: Record<string, number>;
  pins?: Checkpoint['pins'];
  weights: Layout;
  optimiser: Layout;
}

type Layout = [name: string, shape: number[]][];

const ownerOf = (id: string): string => `run/${id}`;

export function newRow(record: RunRecord): StoredRun {
  const never = { savedAt: null, queuedAt: null, deletedAt: null };
  return { record, step: 0, losses: {}, failure: null, playing: false, ...never };
}

export async function listRuns(database: Database): Promise<StoredRun[]> {
  const rows = await database.getAll('runs');
  return rows
    .filter(({ deletedAt }) => deletedAt === null)
    .map(({ record, ...row }) => ({
      ...row,
      record: { ...record, settings: withAddedSettings(record.settings) },
    }))
    .sort((a, b) => a.record.createdAt - b.record.createdAt);
}

export function addRuns(database: Database, rows: StoredRun[]): Promise<void> {
  return atomically(database, async (writing) => {
    for (const row of rows) await writing.objectStore('runs').add(row);
  });
}

export function updateRun(
  database: Database,
  id: string,
  changes: Partial<StoredRun>,
): Promise<void> {
  return atomically(database, (writing) => change(writing, id, changes));
}

async function change(
  writing: Transaction,
  id: string,
  changes: Partial<StoredRun>,
  missing?: StoredRun,
): Promise<void> {
  const row = (await writing.objectStore('runs').get(id)) ?? missing;
  if (row) await writing.objectStore('runs').put({ ...row, ...changes });
}

/** Stores the run itself too, if it is not there. */
export async function saveCheckpoint(
  database: Database,
  record: RunRecord,
  { step, random, method, pins }: Checkpoint,
  history: HistoryUpdate,
  savedAt: number,
): Promise<void> {
  const { weights, optimiser, vocabulary, counters } = method;
  const layoutOf = (arrays: NamedArrays): Layout =>
    Object.entries(arrays).map(([name, { shape }]) => [name, shape]);
  const header: Header = {
    ...{ step, savedAt, random, vocabulary, counters, pins },
    weights: layoutOf(weights),
    optimiser: layoutOf(optimiser),
  };
  const losses = history.losses.at(-1)?.losses ?? {};
  await writeBlob(database, {
    owner: ownerOf(record.id),
    header: JSON.stringify(header),
    parts: [weights, optimiser].flatMap((arrays) => Object.values(arrays).map(({ data }) => data)),
    keep: CHECKPOINTS_KEPT,
    async alongside(writing) {
      await change(writing, record.id, { step, losses, savedAt, failure: null }, newRow(record));
      await writeHistory(writing, record.id, history);
    },
  });
}

export interface LoadedCheckpoint {
  /** Null for a run that starts from its seed. */
  checkpoint: Checkpoint | null;
  savedAt: number | null;
  /** A newer one failed its checksum, and has been discarded. */
  fellBack: boolean;
}

export async function loadCheckpoint(database: Database, id: string): Promise<LoadedCheckpoint> {
  const { blob, damaged } = await readBlob(database, ownerOf(id));
  const { checkpoint, savedAt } = blob ? unpack(blob) : { checkpoint: null, savedAt: null };
  if (damaged.length > 0) {
    // Left in place, a damaged checkpoint would push the good one out at the next save.
    await atomically(database, async (writing) => {
      for (const serial of damaged) await deleteBlobs(writing, ownerOf(id), serial);
      await change(writing, id, { step: checkpoint?.step ?? 0, losses: {}, savedAt });
    });
  }
  return { checkpoint, savedAt, fellBack: damaged.length > 0 };
}

function unpack({ header, bytes }: StoredBlob): { checkpoint: Checkpoint; savedAt: number } {
  const { step, savedAt, random, vocabulary, counters, pins, ...rest }: Header = JSON.parse(header);
  const values = new Float32Array(bytes.buffer);
  let end = 0;
  const take = (layout: Layout): NamedArrays =>
    Object.fromEntries(
      layout.map(([name, shape]) => {
        const size = shape.reduce((product, length) => product * length, 1);
        return [name, { shape, data: values.subarray(end, (end += size)) }];
      }),
    );
  const [weights, optimiser] = [take(rest.weights), take(rest.optimiser)];
  const method = { weights, optimiser, vocabulary, counters };
  return { checkpoint: { step, random, method, ...(pins && { pins }) }, savedAt };
}

/** It may run ahead of the newest checkpoint, since a frame is stored as soon as it is made. */
export async function loadHistory(database: Database, id: string): Promise<History> {
  const reading = database.transaction(['histories', 'frames']);
  const frames: Frame[] = await reading.objectStore('frames').getAll(under(id));
  return { ...EMPTY_HISTORY, ...(await reading.objectStore('histories').get(id)), frames };
}

export function saveHistory(database: Database, id: string, history: HistoryUpdate): Promise<void> {
  return atomically(
    database,
    async (writing) => {
      if (await writing.objectStore('runs').getKey(id)) await writeHistory(writing, id, history);
    },
    'relaxed',
  );
}

async function writeHistory(
  writing: Transaction,
  id: string,
  { sample, losses, frames, frameSteps }: HistoryUpdate,
): Promise<void> {
  await writing.objectStore('histories').put({ sample, losses }, id);
  const store = writing.objectStore('frames');
  for (const frame of frames) await store.put(frame, [id, frame.step]);
  for (const key of await store.getAllKeys(under(id))) {
    if (!frameSteps.includes(key[1])) await store.delete(key);
  }
}

/** Frees the room of the deleted runs that `due` picks. */
export function purgeRuns(
  database: Database,
  due: (id: string, deletedAt: number) => boolean,
): Promise<number> {
  return atomically(database, async (writing) => {
    const ids = (await writing.objectStore('runs').getAll())
      .filter(({ record, deletedAt }) => deletedAt !== null && due(record.id, deletedAt))
      .map(({ record }) => record.id);
    for (const id of ids) {
      await writing.objectStore('runs').delete(id);
      await writing.objectStore('histories').delete(id);
      await writing.objectStore('frames').delete(under(id));
      await deleteBlobs(writing, ownerOf(id));
    }
    return ids.length;
  });
}
