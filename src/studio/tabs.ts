/** Between tabs: a lock gives each run one writer, and the others hear what it does. */
import type { Frame, SampleSentence } from '../evaluation/frame.ts';
import type { Advance } from './trainer/live-run.ts';

export type News =
  /** Something stored has changed. */
  | { type: 'changed' }
  | { type: 'claimed'; id: string }
  | { type: 'advanced'; advance: Advance }
  | { type: 'frame'; id: string; frame: Frame; sample: SampleSentence[] };

const LOCK_PREFIX = 'unbraid/run/';

const channel = new BroadcastChannel('unbraid');
/** Absent from a page on plain HTTP. */
const locks = navigator.locks as LockManager | undefined;
const claims = new Map<string, { holders: number; unlock: () => void }>();

export function announce(news: News): void {
  channel.postMessage(news);
}

export function onNews(listener: (news: News) => void): void {
  channel.onmessage = ({ data }: MessageEvent<News>) => listener(data);
}

export function isWriter(id: string): boolean {
  return claims.has(id);
}

/** Gives the way to release the run, or null if another tab is its writer. */
export async function claim(id: string): Promise<(() => void) | null> {
  while (!claims.has(id)) {
    if ((await claimedElsewhere()).includes(id)) return null;
    const unlock = await tryLock(id);
    // A watcher holds the lock for an instant, to learn that it has been released.
    if (!unlock) continue;
    claims.set(id, { holders: 0, unlock });
    announce({ type: 'claimed', id });
  }
  const held = claims.get(id)!;
  held.holders++;
  return () => {
    if (--held.holders > 0) return;
    claims.delete(id);
    held.unlock();
  };
}

function tryLock(id: string): Promise<(() => void) | null> {
  const unlocked = (): void => {};
  if (!locks) return Promise.resolve(unlocked);
  return new Promise((resolve) => {
    const hold = (lock: Lock | null): Promise<void> | void =>
      lock ? new Promise((unlock) => resolve(unlock)) : resolve(null);
    // A browser that refuses locks refuses storage too, so there is nothing to share.
    locks.request(LOCK_PREFIX + id, { ifAvailable: true }, hold).catch(() => resolve(unlocked));
  });
}

async function heldLocks(): Promise<LockInfo[]> {
  return (await locks?.query().catch(() => null))?.held ?? [];
}

/** The lock manager's name for this tab, which it tells only of a lock's holder. */
const thisTab = (async () => {
  const name = `unbraid/tab/${Math.random()}`;
  const held = await locks?.request(name, heldLocks).catch(() => null);
  return held?.find((lock) => lock.name === name)?.clientId;
})();

export async function claimedElsewhere(): Promise<string[]> {
  const own = await thisTab;
  return (await heldLocks())
    .filter(({ mode, clientId }) => mode === 'exclusive' && clientId !== own)
    .flatMap(({ name }) => (name?.startsWith(LOCK_PREFIX) ? name.slice(LOCK_PREFIX.length) : []));
}

/** Resolves when the run's writer lets go of it, or is closed, or crashes. */
export async function released(id: string): Promise<void> {
  await locks?.request(LOCK_PREFIX + id, { mode: 'shared' }, () => {});
}
