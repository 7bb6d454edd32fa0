/** Several files as one download. */
import { strToU8, zipSync } from 'fflate';

/** Contents by path. */
export type Files = Record<string, string | Uint8Array>;

export function zipped(files: Files): Blob {
  const entries = Object.entries(files).map(([path, contents]) => [
    path,
    typeof contents === 'string' ? strToU8(contents) : contents,
  ]);
  // The lightest level, since this runs on the page's own thread.
  return new Blob([zipSync(Object.fromEntries(entries), { level: 1 }) as Uint8Array<ArrayBuffer>]);
}
