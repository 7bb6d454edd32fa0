/** Reads and replaces files, and says in plain words what went wrong. */
import { mkdir, open, readFile, realpath, rename, stat, utimes, writeFile } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { InputError, messageOf } from '../../support/errors.ts';
import { SILENCE_MS, sweepBeside, withSidecar, type Sidecar } from './sidecars.ts';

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

const GIVING_WAY_MS = 500;

const failing =
  (action: 'read' | 'write', path: string) =>
  (error: unknown): never => {
    if (error instanceof InputError) throw error;
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
    throw new InputError(`Could not ${action} ${path}: ${cause}.`);
  };

/** `checkSize` can refuse the file before it is in memory. */
export async function readBytes(
  path: string,
  checkSize?: (bytes: number, path: string) => void,
): Promise<Uint8Array> {
  checkSize?.((await stat(path).catch(failing('read', path))).size, path);
  return readFile(path).catch(failing('read', path));
}

/**
 * Whatever happens meanwhile, `path` holds either all its old bytes or all the new ones.
 * `beforeReplacing` is called once the new ones are safe on the disk.
 */
export async function writeAtomically(
  path: string,
  bytes: Uint8Array | string,
  beforeReplacing?: (target: string) => Promise<void>,
): Promise<void> {
  const target = await targetOf(path);
  // Beside the target, since a rename is atomic only within one file system.
  await withSidecar(target, 'partial', async (draft) => {
    const file = await open(draft, 'w', (await stat(target).catch(() => null))?.mode);
    try {
      await file.writeFile(bytes);
      await file.sync();
    } finally {
      await file.close();
    }
    await beforeReplacing?.(target);
    await rename(draft, target);
  }).catch(failing('write', path));
}

export class BusyError extends InputError {
  readonly holder: number;

  constructor(path: string, lock: Sidecar) {
    super(
      `Could not write ${path}: process ${lock.pid} is writing it. If it is not, delete ${lock.path}.`,
    );
    this.holder = lock.pid;
  }
}

/** Keeps other processes from `path` while the job runs, and finds out now if it cannot be written. */
export async function withLock<T>(path: string, job: () => Promise<T>): Promise<T> {
  const target = await targetOf(path);
  return withSidecar(target, 'lock', async (lock) => {
    const rivals = async (): Promise<Sidecar[]> =>
      (await sweepBeside(target).catch(failing('write', path))).filter(
        (other) =>
          other.kind === 'lock' && other.target === basename(target) && other.path !== lock,
      );
    await writeFile(lock, '').catch(failing('write', path));
    let others = await rivals();
    // Two that start together see each other. One gives way at once, and the other looks again.
    if (others.length > 0 && others.every((other) => other.path > lock)) {
      others = await setTimeout(GIVING_WAY_MS).then(rivals);
    }
    if (others.length > 0) throw new BusyError(path, others[0]);
    const touching = setInterval(
      () => utimes(lock, new Date(), new Date()).catch(() => {}),
      SILENCE_MS / 6,
    );
    return job().finally(() => clearInterval(touching));
  });
}

/** Refuses to write over a file that the command reads. */
export async function checkDistinct(
  out: string,
  inputs: readonly string[],
  what = "one of the corpus's files",
): Promise<void> {
  const [target, ...sources] = await Promise.all(
    [out, ...inputs].map((path) => realpath(path).catch(() => null)),
  );
  if (target && sources.includes(target)) {
    throw new InputError(`Could not write ${out}: it is ${what}.`);
  }
}

/** The plain file that writing to `path` makes or replaces, in a folder that exists. */
async function targetOf(path: string): Promise<string> {
  if (/(^|[\\/])$/.test(path)) throw new InputError(`Could not write "${path}": it names no file.`);
  const target = await realpath(path).catch(() => resolve(path));
  const existing = await stat(target).catch(() => null);
  if (existing && !existing.isFile()) {
    const kind = existing.isDirectory() ? 'a folder' : 'not a plain file';
    throw new InputError(`Could not write ${path}: it is ${kind}.`);
  }
  await mkdir(dirname(target), { recursive: true }).catch(failing('write', path));
  return target;
}
