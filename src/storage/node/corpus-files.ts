/** The files of a corpus, from paths to files and folders. */
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';
import type { InputFile } from '../../corpus/input-file.ts';
import { commonFolders } from '../../corpus/layout/file-names.ts';
import { holdTo } from '../../corpus/limits.ts';
import { isClutter } from '../../corpus/names.ts';
import { InputError } from '../../support/errors.ts';
import { readBytes } from './files.ts';

/** Links are followed, but no folder is entered twice. */
async function filesUnder(path: string, found: Set<string>, entered: Set<string>): Promise<void> {
  if (!(await stat(path).catch(() => null))?.isDirectory())
    return holdTo('files', found.add(path).size, dirname(path));
  const folder = await realpath(path);
  if (entered.has(folder)) return;
  entered.add(folder);
  for (const name of await readdir(path)) {
    if (!isClutter(name)) await filesUnder(join(path, name), found, entered);
  }
}

/** Each is named from the folder that all of them share, so where that lies changes nothing. */
export async function readCorpusFiles(
  paths: readonly string[],
): Promise<{ files: InputFile[]; folder?: string }> {
  const found = new Set<string>();
  for (const path of paths) await filesUnder(path, found, new Set());
  if (found.size === 0) throw new InputError(`There are no files in ${paths.join(' or ')}.`);
  const fullPaths = [...found].map((path) => resolve(path).split(sep).join('/'));
  const sharedDepth = commonFolders(fullPaths).length;
  const files: InputFile[] = [];
  let size = 0;
  for (const [index, path] of [...found].entries()) {
    const bytes = await readBytes(path, (length) => {
      holdTo('fileBytes', length, path);
      holdTo('bytes', (size += length), path);
    });
    files.push({ path: fullPaths[index].split('/').slice(sharedDepth).join('/'), bytes });
  }
  const isFolder = paths.length === 1 && !found.has(paths[0]);
  return { files, folder: isFolder ? basename(resolve(paths[0])) : undefined };
}
