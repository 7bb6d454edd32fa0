/**
 * Large values in the database: checkpoints, corpora and users' files. The chunks go first and
 * their manifest last, so a write that is cut short leaves the earlier versions as they were.
 */
import CRC32 from 'crc-32';
import type { IDBPTransaction } from 'idb';
import { under, type Database, type Manifest, type Schema } from './database.ts';

const CHUNK_BYTES = 8 * 2 ** 20;
const STORES = ['runs', 'histories', 'frames', 'corpora', 'manifests', 'chunks'] as const;

export type Transaction = IDBPTransaction<Schema, typeof STORES, 'readwrite'>;

export interface StoredBlob {
  header: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** All of `work` reaches the disk, or none of it. It may await only this transaction's requests. */
export async function atomically<T>(
  database: Database,
  work: (transaction: Transaction) => Promise<T>,
  durability: IDBTransactionDurability = 'strict',
): Promise<T> {
  const transaction = database.transaction(STORES, 'readwrite', { durability });
  const done = transaction.done.catch(() => {});
  try {
    const result = await work(transaction);
    await transaction.done;
    return result;
  } catch (error) {
    try {
      transaction.abort();
    } catch {
      // It has already ended.
    }
    await done;
    // A full disk shows as the transaction's error; its requests only report being aborted.
    throw transaction.error ?? error;
  }
}

export interface BlobWrite {
  owner: string;
  header?: string;
  /** Stored end to end. */
  parts: ArrayBufferView[];
  /** How many versions remain, counting this one. */
  keep?: number;
  /** Changes that must happen if, and only if, the blob is stored. */
  alongside?: (transaction: Transaction) => Promise<unknown>;
}

export async function writeBlob(database: Database, write: BlobWrite): Promise<void> {
  const { owner, header = '', parts, keep = 1, alongside } = write;
  const serials = (await database.getAllKeys('manifests', under(owner))).map(([, n]) => n);
  const serial = (serials.at(-1) ?? 0) + 1;
  const byteLength = parts.reduce((sum, part) => sum + part.byteLength, 0);
  const checksums = [CRC32.str(header)];

  // A killed tab may have left chunks under this number.
  await database.delete('chunks', under(owner, serial));
  try {
    for (const chunk of chunksOf(parts, byteLength)) {
      const index = checksums.push(CRC32.buf(chunk)) - 2;
      await atomically(
        database,
        (writing) => writing.objectStore('chunks').put(chunk.buffer, [owner, serial, index]),
        'relaxed',
      );
    }
    await atomically(database, async (writing) => {
      await writing.objectStore('manifests').put({ owner, serial, header, byteLength, checksums });
      for (const old of serials.slice(0, Math.max(0, serials.length + 1 - keep))) {
        await deleteBlobs(writing, owner, old);
      }
      await alongside?.(writing);
    });
  } catch (error) {
    await database.delete('chunks', under(owner, serial)).catch(() => {});
    throw error;
  }
}

/** The newest version that is whole. `damaged` gives the serial numbers of any newer ones. */
export async function readBlob(
  database: Database,
  owner: string,
): Promise<{ blob: StoredBlob | null; damaged: number[] }> {
  // One transaction, so that a save in another tab cannot take chunks away meanwhile.
  const reading = database.transaction(['manifests', 'chunks']);
  const chunks = reading.objectStore('chunks');
  const damaged: number[] = [];
  for (const manifest of (await reading.objectStore('manifests').getAll(under(owner))).reverse()) {
    const bytes = await assemble(manifest, (index) => chunks.get([owner, manifest.serial, index]));
    if (bytes) return { blob: { header: manifest.header, bytes }, damaged };
    damaged.push(manifest.serial);
  }
  return { blob: null, damaged };
}

/** One version, or without a serial number all of them. */
export async function deleteBlobs(
  transaction: Transaction,
  ...key: [owner: string] | [owner: string, serial: number]
): Promise<void> {
  await transaction.objectStore('manifests').delete(under(...key));
  await transaction.objectStore('chunks').delete(under(...key));
}

async function assemble(
  { header, byteLength, checksums: [headerChecksum, ...checksums] }: Manifest,
  read: (index: number) => Promise<ArrayBuffer | undefined>,
): Promise<Uint8Array<ArrayBuffer> | null> {
  if (CRC32.str(header) !== headerChecksum) return null;
  if (Math.ceil(byteLength / CHUNK_BYTES) !== checksums.length) return null;
  const bytes = new Uint8Array(byteLength);
  let filled = 0;
  for (const [index, checksum] of checksums.entries()) {
    const chunk = new Uint8Array((await read(index).catch(lostChunk)) ?? new ArrayBuffer(0));
    if (CRC32.buf(chunk) !== checksum || filled + chunk.length > byteLength) return null;
    bytes.set(chunk, filled);
    filled += chunk.length;
  }
  return filled === byteLength ? bytes : null;
}

/** Chromium keeps a large value in a file of its own, and reports so when that file is gone. */
function lostChunk(error: unknown): undefined {
  if (error instanceof DOMException && error.name === 'NotReadableError') return undefined;
  throw error;
}

function* chunksOf(parts: ArrayBufferView[], total: number): Generator<Uint8Array<ArrayBuffer>> {
  let chunk = new Uint8Array(Math.min(CHUNK_BYTES, total));
  let filled = 0;
  for (const { buffer, byteOffset, byteLength } of parts) {
    let rest = new Uint8Array(buffer, byteOffset, byteLength);
    while (rest.length > 0) {
      const taken = rest.subarray(0, chunk.length - filled);
      chunk.set(taken, filled);
      filled += taken.length;
      rest = rest.subarray(taken.length);
      if (filled < chunk.length) continue;
      yield chunk;
      total -= filled;
      chunk = new Uint8Array(Math.min(CHUNK_BYTES, total));
      filled = 0;
    }
  }
}
