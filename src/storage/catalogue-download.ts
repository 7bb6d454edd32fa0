/** Fetches a catalogue entry's files, and holds each to its checksum. */
import { InputError, messageOf } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import { CATALOGUE_HOST, type CatalogueEntry } from '../corpus/catalogue.ts';
import { holdTo } from '../corpus/limits.ts';
import { baseName } from '../corpus/names.ts';
import type { InputFile } from '../corpus/input-file.ts';

const STALL_MS = 30_000;

type Download = InputFile & { bytes: Uint8Array<ArrayBuffer> };

async function fetchBytes(
  url: string,
  signal: AbortSignal | undefined,
  onBytes: (count: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const request = new AbortController();
  const giveUp = (): void =>
    request.abort(new Error(`nothing came for ${STALL_MS / 1000} seconds`));
  const cancel = (): void => request.abort(signal?.reason);
  let timer = setTimeout(giveUp, STALL_MS);
  signal?.addEventListener('abort', cancel);
  try {
    const response = await fetch(url, { signal: request.signal });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const reader = response.body.getReader();
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    let size = 0;
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      clearTimeout(timer);
      timer = setTimeout(giveUp, STALL_MS);
      chunks.push(next.value);
      holdTo('fileBytes', (size += next.value.length), url);
      onBytes(next.value.length);
    }
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof InputError) throw error;
    throw new InputError(
      `Could not download ${url} (${messageOf(error)}). Check the connection, and try again.`,
    );
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
    cancel();
  }
}

async function sha256Of(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** `host` may be a mirror that keeps GitHub's paths. */
export async function download(
  { sources }: CatalogueEntry,
  watch: Watch = {},
  host = CATALOGUE_HOST,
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
    watch.signal?.throwIfAborted();
    const report = (count: number): void => {
      const task = `Downloading (${((received += count) / 1e6).toFixed(1)} MB)`;
      watch.onProgress?.({ task, done: files.length, total: wanted.length });
    };
    report(0);
    const bytes = await fetchBytes(url, watch.signal, report);
    if (sha256 && (await sha256Of(bytes)) !== sha256) {
      throw new InputError(
        `${url} is not the file that was published: its sha256 differs. It was not used.`,
      );
    }
    files.push({ path: name, bytes });
  }
  return files;
}
