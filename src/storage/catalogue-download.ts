/** Fetches a catalogue entry's files, and holds each to its checksum. */
import { InputError, messageOf } from '../support/errors.ts';
import { sha256Of } from '../support/hash.ts';
import type { Watch } from '../support/progress.ts';
import { CATALOGUE_HOST, type CatalogueEntry } from '../corpus/catalogue.ts';
import { holdTo } from '../corpus/limits.ts';
import { baseName } from '../corpus/names.ts';
import type { InputFile } from '../corpus/input-file.ts';
import { fetchBytes, type Patience } from './download.ts';

/** GitHub compresses what it sends, so a second attempt could not go on where the first stopped. */
const PATIENCE: Patience = { stallSeconds: 30, retrySeconds: [] };

type Download = InputFile & { bytes: Uint8Array<ArrayBuffer> };

/** `host` may be a mirror that keeps GitHub's paths. */
export async function download(
  { sources }: CatalogueEntry,
  { onProgress, signal }: Watch = {},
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
    const onBytes = (count: number): void => {
      holdTo('fileBytes', count, url);
      const task = `Downloading (${((received + count) / 1e6).toFixed(1)} MB)`;
      onProgress?.({ task, done: files.length, total: wanted.length });
    };
    onBytes(0);
    const bytes = await fetchBytes(url, { ...PATIENCE, signal, onBytes }).catch(
      (error: unknown) => {
        signal?.throwIfAborted();
        if (error instanceof InputError) throw error;
        throw new InputError(
          `Could not download ${url} (${messageOf(error)}). Check the connection, and try again.`,
        );
      },
    );
    received += bytes.length;
    if (sha256 && sha256Of(bytes) !== sha256) {
      throw new InputError(
        `${url} is not the file that was published: its sha256 differs. It was not used.`,
      );
    }
    files.push({ path: name, bytes });
  }
  return files;
}
