/** Hands a file to the user. */

/** Long enough for a browser that asks where to save before it reads the blob. */
const KEEP_URL_MS = 60_000;

/** Even at four bytes a letter, this stays within a file system's 255. */
const LONGEST_STEM = 60;

/** A name that every file system accepts, from words that a user may have typed and an ending. */
export function fileName(name: string): string {
  const dot = name.lastIndexOf('.');
  const words = name
    .slice(0, dot)
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+(\.\d+)?/gu) ?? ['export'];
  return Array.from(words.join('-')).slice(0, LONGEST_STEM).join('') + name.slice(dot);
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
