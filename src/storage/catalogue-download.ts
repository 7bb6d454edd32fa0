/** Fetches a catalogue entry's files, and holds each to its checksum. */
import type { Store } from '../models/model.ts';
import { InputError } from '../support/errors.ts';
import { sha256Of } from '../support/hash.ts';
import type { Watch } from '../support/progress.ts';
import { CATALOGUE_HOST, type CatalogueEntry } from '../corpus/catalogue.ts';
import { holdTo } from '../corpus/limits.ts';
import { baseName } from '../corpus/names.ts';
import type { InputFile } from '../corpus/input-file.ts';
import { causeOf, fetchBytes, type Connection } from './download.ts';

const CONNECTION: Connection = { stallSeconds: 30, retrySeconds: [0.5, 2] };
/** A file without a checksum is a whole corpus, and a message from a server is far shorter. */
const FEWEST_LINES = 20;

type Download = InputFile & { bytes: Uint8Array<ArrayBuffer> };

interface Means {
  /** Keeps each file as it arrives, so that a second try fetches only the rest. */
  store?: Store;
  fetch?: typeof fetch;
}

function flawOf(bytes: Uint8Array, sha256?: string): string | null {
  if (sha256)
    return sha256Of(bytes) === sha256 ? null : 'its sha256 differs from the published one';
  const lines = bytes.subarray(0, 100_000).filter((byte) => byte === 0x0a).length;
  return lines < FEWEST_LINES ? 'what came is too short to be the corpus' : null;
}

/** `host` may be a mirror that keeps GitHub's paths. */
export async function download(
  { sources }: CatalogueEntry,
  { onProgress, signal }: Watch = {},
  host = CATALOGUE_HOST,
  { store, fetch }: Means = {},
): Promise<Download[]> {
  const wanted = sources.flatMap(({ repository, commit, files }) =>
    files.map((file) => ({
      ...file,
      url: `${host.replace(/\/$/, '')}/${repository}/${commit}/${file.path}`,
    })),
  );
  const files: Download[] = [];
  let received = 0;
  for (const { url, path, name = baseName(path), sha256 } of wanted) {
    const onBytes = (count: number): void => {
      holdTo('fileBytes', count, url);
      const task = `Downloading (${((received + count) / 1e6).toFixed(1)} MB)`;
      onProgress?.({ task, done: files.length, total: wanted.length });
    };
    onBytes(0);
    const key = sha256Of(new TextEncoder().encode(url));
    let bytes = (await store?.read(key)) as Download['bytes'] | null | undefined;
    if (!bytes || flawOf(bytes, sha256)) {
      bytes = await fetchBytes(url, {
        ...CONNECTION,
        fetch,
        signal,
        // GitHub compresses what it sends.
        startsAfresh: true,
        flawOf: (found) => flawOf(found, sha256),
        onBytes,
        onBusy: (task) => onProgress?.({ task, done: files.length, total: wanted.length }),
      }).catch((error: unknown) => {
        signal?.throwIfAborted();
        if (error instanceof InputError) throw error;
        throw new InputError(
          `Could not download ${url} (${causeOf(error)}). Check the connection, and try again.`,
        );
      });
      await store?.write(key, bytes);
    }
    received += bytes.length;
    files.push({ path: name, bytes });
  }
  return files;
}
