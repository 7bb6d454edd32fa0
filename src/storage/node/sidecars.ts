/**
 * The hidden files that stand beside a file while a process writes it: a draft and a lock. Each is
 * named for its process, so that those which a kill leaves behind can be known and cleared away.
 */
import { rmSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { sha256Of } from '../../support/hash.ts';

export type Kind = 'partial' | 'lock';

export interface Sidecar {
  path: string;
  /** The name of the file that it stands beside. */
  target: string;
  pid: number;
  kind: Kind;
}

/** A folder may be shared with other machines, whose processes show only by touching their files. */
export const SILENCE_MS = 60_000;
const HOST = sha256Of(Buffer.from(hostname())).slice(0, 8);
/** The drafts of release 1.0.0 name no host. */
const NAME = /^\.(.+)\.(?:unbraid-(\w{8})-)?(\d+)\.(partial|lock)$/;

/** The sidecar is gone when the job ends, even by `process.exit`, as on a second Ctrl-C. */
export async function withSidecar<T>(
  target: string,
  kind: Kind,
  job: (path: string) => Promise<T>,
): Promise<T> {
  const path = join(dirname(target), `.${basename(target)}.unbraid-${HOST}-${process.pid}.${kind}`);
  const tidy = (): void => rmSync(path, { force: true });
  process.once('exit', tidy);
  try {
    return await job(path);
  } finally {
    process.off('exit', tidy);
    await rm(path, { force: true }).catch(() => {});
  }
}

/** Deletes the sidecars in this file's folder whose processes have ended, and gives the others. */
export async function sweepBeside(file: string): Promise<Sidecar[]> {
  const living: Sidecar[] = [];
  for (const name of await readdir(dirname(file))) {
    const [, target, host, pid, kind] = NAME.exec(name) ?? [];
    if (!host && !(target === basename(file) && kind === 'partial')) continue;
    const path = join(dirname(file), name);
    const isLiving = host && host !== HOST ? await isFresh(path) : isRunning(Number(pid));
    if (isLiving) living.push({ path, target, pid: Number(pid), kind: kind as Kind });
    else await rm(path, { force: true }).catch(() => {});
  }
  return living;
}

async function isFresh(path: string): Promise<boolean> {
  return Date.now() - ((await stat(path).catch(() => null))?.mtimeMs ?? 0) < SILENCE_MS;
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
