/** Files as a browser hands them over, each with its path within what was dropped or picked. */
import { holdTo } from '../../corpus/limits.ts';
import { isClutter } from '../../corpus/names.ts';
import type { GivenFile } from '../../storage/given-files.ts';

export function pickedFiles(files: readonly File[]): GivenFile[] {
  return files
    .map((file) => ({ path: file.webkitRelativePath || file.name, file }))
    .filter(({ path }) => !isClutter(path));
}

async function walk(entry: FileSystemEntry, found: GivenFile[]): Promise<void> {
  if (isClutter(entry.name)) return;
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return holdTo('files', found.push({ path, file }), path.split('/')[0]);
  }
  // A folder gives its entries a hundred at a time.
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = (): Promise<FileSystemEntry[]> =>
    new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await next(); batch.length > 0; batch = await next()) {
    await Promise.all(batch.map((child) => walk(child, found)));
  }
}

/** To be called within the event, after which the browser empties the transfer. */
export async function transferredFiles({ items }: DataTransfer): Promise<GivenFile[]> {
  const given = [...items]
    .filter(({ kind }) => kind === 'file')
    .map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const found: GivenFile[] = [];
  for (const { entry, file } of given) {
    if (entry?.isDirectory) await walk(entry, found);
    else if (file) found.push(...pickedFiles([file]));
  }
  return found;
}
