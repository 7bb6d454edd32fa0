import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { loadBuiltInCorpus } from '../../src/corpus/built-in.ts';
import { loadCheckpoint, saveCheckpoint } from '../../src/storage/runs.ts';
import { StorageService } from '../../src/studio/storage/service.ts';
import { Connection } from '../../src/storage/database.ts';
import { readBlob, writeBlob } from '../../src/storage/blobs.ts';
import { readRunFile, writeRunFile } from '../../src/storage/run-file.ts';
import { EMPTY_HISTORY } from '../../src/storage/history.ts';
import { BUILT_IN_SUMMARY, summarise } from '../../src/engine/state.ts';
import { tinyRun } from '../support/tiny-run.ts';

let connection, database, storage;

beforeEach(async () => {
  globalThis.indexedDB = new IDBFactory();
  connection = new Connection();
  database = await connection.use(async (opened) => opened);
  storage = new StorageService(connection);
});
afterEach(() => vi.restoreAllMocks());

/** Three chunks, from parts that straddle their borders. */
const partsOf = (value) => [5, 0, 9, 3].map((size) => Buffer.alloc(size * 2 ** 20, value + size));
const write = (value) =>
  writeBlob(database, { owner: 'a', header: `${value}`, parts: partsOf(value), keep: 2 });

async function expectNewest(value) {
  const { blob } = await readBlob(database, 'a');
  expect(blob.header).toBe(`${value}`);
  expect(Buffer.concat(partsOf(value)).equals(blob.bytes)).toBe(true);
}

function failPut(nth) {
  const { put } = IDBObjectStore.prototype;
  vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (...args) {
    if (--nth === 0) throw new DOMException('', 'QuotaExceededError');
    return put.apply(this, args);
  });
}

test('only the two newest versions of a blob take room', async () => {
  for (const value of [1, 2, 3, 4]) await write(value);
  await expectNewest(4);
  expect(await database.count('manifests')).toBe(2);
  expect(await database.count('chunks')).toBe(6);
});

test.each([1, 2, 3, 4])('a write that fails at put %i leaves all as it was', async (nth) => {
  await write(1);
  failPut(nth);
  await expect(connection.use(() => write(2))).rejects.toThrow('storage is full');
  await expectNewest(1);
  expect(await database.count('chunks')).toBe(3);
});

test.each([
  ['a lost chunk', () => database.delete('chunks', ['a', 2, 1])],
  ['a chunk of zeros', () => database.put('chunks', new ArrayBuffer(2 ** 23), ['a', 2, 0])],
  [
    'a changed header',
    async () =>
      database.put('manifests', { ...(await database.get('manifests', ['a', 2])), header: '7' }),
  ],
])('%s is found, and the version before is used', async (_, damage) => {
  await write(1);
  await write(2);
  await damage();
  await expectNewest(1);
  expect((await readBlob(database, 'a')).damaged).toEqual([2]);
});

const importSaved = (saved) =>
  storage.importRun({ file: new Blob([writeRunFile(saved)]), name: 'f' });

test('a run goes through the database unchanged, and opening it again makes a second', async () => {
  const saved = await tinyRun();
  const { record } = await importSaved(saved);
  const { checkpoint } = await storage.loadCheckpoint(record.id);
  const inHand = { record, history: EMPTY_HISTORY, checkpoint, withCorpus: true };
  const file = await storage.exportRun(inHand);
  expect(readRunFile(new Uint8Array(await file.arrayBuffer()), 'f')).toEqual(saved);

  expect((await importSaved(saved)).record.id).not.toBe(record.id);
  expect((await storage.list()).runs).toHaveLength(2);
});

test('an import that does not fit leaves nothing behind', async () => {
  const saved = await tinyRun();
  failPut(5);
  await expect(importSaved(saved)).rejects.toThrow('storage is full');
  for (const store of database.objectStoreNames) expect(await database.count(store)).toBe(0);
});

test('a fork keeps the weights, unless its change alters their shape', async () => {
  const saved = await tinyRun();
  saved.checkpoint.step = saved.checkpoint.method.counters.batches = 40;
  const { record } = await importSaved(saved);
  const fork = (changes) =>
    storage.fork({
      record,
      history: EMPTY_HISTORY,
      checkpoint: changes && saved.checkpoint,
      changes,
    });

  const gentle = await fork({ motivatorWeight: 0 });
  expect(gentle.record).toMatchObject({
    name: 'Tiny, motivator weight 0',
    forkedFrom: { id: record.id, step: 40 },
  });
  expect((await storage.loadCheckpoint(gentle.record.id)).checkpoint).toEqual(saved.checkpoint);

  expect((await fork(null)).record.name).toBe('Tiny (2)');
  expect((await fork(null)).record.name).toBe('Tiny (3)');

  const wider = await fork({ hiddenSize: 64 });
  expect((await storage.loadCheckpoint(wider.record.id)).checkpoint).toBeNull();
  await expect(fork({ steps: 39 })).rejects.toThrow('cannot end at 39');
});

test('when storage is full, deleted runs make room', async () => {
  const { record } = await importSaved(await tinyRun());
  await storage.updateRun({ id: record.id, changes: { deletedAt: Date.now() } });
  failPut(1);
  await storage.addUserFile({ name: 'vectors.txt', bytes: Uint8Array.of(1) });
  expect(await database.count('runs')).toBe(0);
  expect(await storage.listUserFiles()).toEqual(['vectors.txt']);
});

test('the summary of the built-in corpus, given without loading it, is true', async () => {
  expect({ ...summarise(await loadBuiltInCorpus()), id: BUILT_IN_SUMMARY.id }).toEqual(
    BUILT_IN_SUMMARY,
  );
});

test("a checkpoint keeps its model's pin", async () => {
  const { record, checkpoint } = await tinyRun();
  const pins = { 'a/b': { commit: null, files: { 'config.json': 7, 'vocab.txt': null } } };
  const history = { ...EMPTY_HISTORY, frameSteps: [] };
  await saveCheckpoint(database, record, { ...checkpoint, pins }, history, 1);
  expect((await loadCheckpoint(database, record.id)).checkpoint.pins).toEqual(pins);
});
