/** Several files that belong together. */
import { strToU8, zipSync } from 'fflate';

/** Contents by path. */
export type Files = Record<string, string | Uint8Array>;

export function asBytes(files: Files): Record<string, Uint8Array> {
  return Object.fromEntries(
    Object.entries(files).map(([path, own]) => [
      path,
      typeof own === 'string' ? strToU8(own) : own,
    ]),
  );
}

export function zipOf(files: Files): Uint8Array<ArrayBuffer> {
  const entries = Object.entries(asBytes(files)).map(([path, bytes]) => [
    path,
    // Floats barely compress, and the rest gets the lightest level, as this may be a page's thread.
    [bytes, { level: path.endsWith('.safetensors') ? 0 : 1 }],
  ]);
  return zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>;
}

export const zipped = (files: Files): Blob => new Blob([zipOf(files)], { type: 'application/zip' });
