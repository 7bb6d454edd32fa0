/** Whether new files go with those in the preview, and under which paths. */
import type { GivenFile } from '../../storage/given-files.ts';
import type { ShortReading } from '../../studio/importer/service.ts';

const tableEnding = ({ path }: GivenFile): string | undefined =>
  /\.(csv|tsv|xlsx|jsonl?|parquet|tmx|zip)$/i.exec(path)?.[0].toLowerCase();

/**
 * They do if they bring the second style that is lacking, or if both are folders of unpaired text:
 * alone, the books in one author's folder look like styles.
 */
export function belongTogether(
  earlier: readonly GivenFile[],
  reading: ShortReading | null,
  added: readonly GivenFile[],
): boolean {
  const all = [...earlier, ...added];
  if (reading?.stylesAsRead.length === 1) return new Set(all.map(tableEnding)).size === 1;
  const isPaired = reading?.preview?.examples.some(([{ group }]) => group !== null);
  return !isPaired && all.every((file) => /^[^/]+\/[^/]+$/.test(file.path) && !tableEnding(file));
}

/** Where a path is taken, its folder or else the file itself gets a number: `book 2.txt`. */
export function besideTheirNamesakes<File extends GivenFile>(
  added: File[],
  earlier: readonly GivenFile[],
): File[] {
  const taken = new Set(earlier.map(({ path }) => path));
  let files = added;
  for (let copy = 2; files.some(({ path }) => taken.has(path)); copy++) {
    files = added.map((file) => ({
      ...file,
      path: file.path.replace(/^[^/]+(?=\/)|^[^.]*/, `$& ${copy}`),
    }));
  }
  return files;
}
