/** Reads and replaces files, and says in plain words what went wrong. */
import { rmSync } from 'node:fs';
import { mkdir, open, readFile, realpath, rename, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { InputError, messageOf } from '../../support/errors.ts';

const CAUSES: Record<string, string | undefined> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of its path is not a folder',
  EEXIST: 'part of its path is not a folder',
  EACCES: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it is larger than this system allows',
};

function failure(action: 'read' | 'write', path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
  return new InputError(`Could not ${action} ${path}: ${cause}.`);
}

/** `checkSize` can refuse the file before it is in memory. */
export async function readBytes(
  path: string,
  checkSize?: (bytes: number, path: string) => void,
): Promise<Uint8Array> {
  try {
    checkSize?.((await stat(path)).size, path);
    return await readFile(path);
  } catch (error) {
    throw failure('read', path, error);
  }
}

/** Whatever happens meanwhile, `path` holds either all its old bytes or all the new ones. */
export function writeAtomically(path: string, bytes: Uint8Array | string): Promise<void> {
  return withDraft(path, async (draft, target) => {
    const file = await open(draft, 'w', (await stat(target).catch(() => null))?.mode);
    try {
      await file.writeFile(bytes);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(draft, target);
  });
}

/** Finds out now, rather than after an hour of training. */
export function checkWritable(path: string): Promise<void> {
  return withDraft(path, async (draft) => (await open(draft, 'w')).close());
}

/** Refuses to write over a file that the command reads. */
export async function checkDistinct(out: string, inputs: readonly string[]): Promise<void> {
  const [target, ...sources] = await Promise.all(
    [out, ...inputs].map((path) => realpath(path).catch(() => null)),
  );
  if (target && sources.includes(target)) {
    throw new InputError(`Could not write ${out}: it is one of the corpus's files.`);
  }
}

async function withDraft(
  path: string,
  job: (draft: string, target: string) => Promise<void>,
): Promise<void> {
  const target = await realpath(path).catch(() => path);
  // Beside the target, since a rename is atomic only within one file system.
  const draft = join(dirname(target), `.${basename(target)}.${process.pid}.partial`);
  const tidy = (): void => rmSync(draft, { force: true });
  try {
    const existing = await stat(target).catch(() => null);
    if (existing && !existing.isFile()) {
      const kind = existing.isDirectory() ? 'a folder' : 'not a plain file';
      throw new InputError(`Could not write ${path}: it is ${kind}.`);
    }
    await mkdir(dirname(target), { recursive: true });
    // A second Ctrl-C exits at once, even from here.
    process.once('exit', tidy);
    await job(draft, target).finally(tidy);
  } catch (error) {
    throw failure('write', path, error);
  } finally {
    process.off('exit', tidy);
  }
}
