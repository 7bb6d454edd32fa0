/** What is already in the file that a run is about to be saved to. */
import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { format, parse, relative } from 'node:path';
import { InputError } from '../../support/errors.ts';
import { checkRunFileSize, placeOfRun, type Place } from '../run-file.ts';
import { readBytes } from './files.ts';

/** Whether `path` holds a run other than the one that goes on from `start`. Refuses any other contents. */
export async function holdsEarlierRun(path: string, start: Place): Promise<boolean> {
  if (!existsSync(path)) return false;
  const bytes = await readBytes(path, checkRunFileSize);
  if (bytes.length === 0) return false;
  const found = placeOfRun(bytes);
  if (found) return found.id !== start.id || found.step !== start.step;
  throw new InputError(
    `Could not write ${path}: it exists, and is not an Unbraid run file. Choose another name, or delete it first.`,
  );
}

/** Moves a.unbraid to a.earlier.unbraid, or a.earlier-2.unbraid if that is taken. Gives the new path. */
export async function setAside(path: string): Promise<string> {
  const { dir, name, ext } = parse(path);
  for (let number = 1; ; number++) {
    const free = format({ dir, name: `${name}.earlier${number > 1 ? `-${number}` : ''}`, ext });
    if (!existsSync(free)) return rename(path, free).then(() => relative('.', free));
  }
}
