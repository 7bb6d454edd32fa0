/** Hands a file to the user. */

/** Long enough for a browser that asks where to save before it reads the blob. */
const KEEP_URL_MS = 60_000;

/** A name that every file system accepts, from words that a user may have typed. */
export function fileName(name: string): string {
  const safe = name.replace(/[^\p{L}\p{M}\p{N}.]+/gu, '-').replace(/-?\.-?/g, '.');
  return Array.from(safe.replace(/^[.-]+/, ''))
    .slice(-80)
    .join('')
    .toLowerCase();
}

export function download(name: string, contents: Blob | string): void {
  const blob =
    typeof contents === 'string'
      ? new Blob([contents], { type: 'application/octet-stream' })
      : contents;
  const link = document.createElement('a');
  link.href = URL.createObjectURL(blob);
  link.download = fileName(name);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_URL_MS);
}
