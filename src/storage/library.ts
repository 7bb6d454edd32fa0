/** What the user has brought, in the database: corpora, and files such as word vectors. */
import { InputError } from '../support/errors.ts';
import type { CorpusSummary } from './record.ts';
import type { Database } from './database.ts';
import { atomically, deleteBlobs, readBlob, writeBlob } from './blobs.ts';

const corpusOwner = (id: string): string => `corpus/${id}`;
const fileOwner = (name: string): string => `file/${name}`;

export async function listCorpora(database: Database): Promise<CorpusSummary[]> {
  const rows = await database.getAll('corpora');
  return rows.sort((a, b) => a.addedAt - b.addedAt).map(({ summary }) => summary);
}

/** `json` is the corpus as UTF-8. A corpus that is there already keeps its name. */
export function saveCorpus(
  database: Database,
  summary: CorpusSummary,
  json: Uint8Array,
): Promise<void> {
  return writeBlob(database, {
    owner: corpusOwner(summary.id),
    parts: [json],
    async alongside(writing) {
      const corpora = writing.objectStore('corpora');
      if (!(await corpora.getKey(summary.id))) await corpora.put({ summary, addedAt: Date.now() });
    },
  });
}

export function loadCorpusJson(database: Database, id: string): Promise<Uint8Array | null> {
  return load(database, corpusOwner(id), 'The stored corpus');
}

export function renameCorpus(database: Database, id: string, name: string): Promise<void> {
  return atomically(database, async (writing) => {
    const corpora = writing.objectStore('corpora');
    const row = await corpora.get(id);
    if (row) await corpora.put({ ...row, summary: { ...row.summary, name } });
  });
}

export function deleteCorpus(database: Database, id: string): Promise<void> {
  return atomically(database, async (writing) => {
    await writing.objectStore('corpora').delete(id);
    await deleteBlobs(writing, corpusOwner(id));
  });
}

export function saveUserFile(database: Database, name: string, bytes: Uint8Array): Promise<void> {
  return writeBlob(database, { owner: fileOwner(name), parts: [bytes] });
}

export async function listUserFiles(database: Database): Promise<string[]> {
  const owners = (await database.getAllKeys('manifests')).map(([owner]) => owner);
  const prefix = fileOwner('');
  return owners
    .filter((owner) => owner.startsWith(prefix))
    .map((owner) => owner.slice(prefix.length));
}

export function loadUserFile(database: Database, name: string): Promise<Uint8Array | null> {
  return load(database, fileOwner(name), `The stored copy of ${name}`);
}

async function load(database: Database, owner: string, what: string): Promise<Uint8Array | null> {
  const { blob, damaged } = await readBlob(database, owner);
  if (!blob && damaged.length > 0) throw new InputError(`${what} is damaged. Add it again.`);
  return blob?.bytes ?? null;
}
