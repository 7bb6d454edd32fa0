/** Between tabs: a lock gives each run one writer, and the others hear what it does. */
import type { Frame, SampleSentence } from '../analysis/frame.ts';
import type { Advance } from '../services/live-run.ts';

export type News =
  /** Something stored has changed. */
  | { type: 'changed' }
  | { type: 'claimed'; id: string }
  | { type: 'advanced'; advance: Advance }
  | { type: 'frame'; id: string; frame: Frame; sample: SampleSentence[] };

const LOCK_PREFIX = 'unbraid/run/';
/** A watching tab takes a lock for an instant, to learn that it has been released. */
const CLAIM_WAIT_MS = 1000;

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
  if (!claims.has(id)) {
    const unlock = await lock(id);
    if (!unlock) return null;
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

function lock(id: string): Promise<(() => void) | null> {
  const unlocked = (): void => {};
  if (!locks) return Promise.resolve(unlocked);
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(CLAIM_WAIT_MS);
    locks
      .request(LOCK_PREFIX + id, { signal }, () => new Promise<void>((unlock) => resolve(unlock)))
      // A browser that refuses locks refuses storage too, so there is nothing to share.
      .catch(() => resolve(signal.aborted ? null : unlocked));
  });
}

export async function claimedElsewhere(): Promise<string[]> {
  const { held = [] } = (await locks?.query().catch(() => null)) ?? {};
  return held
    .filter(({ name, mode }) => name?.startsWith(LOCK_PREFIX) && mode === 'exclusive')
    .map(({ name }) => name!.slice(LOCK_PREFIX.length))
    .filter((id) => !isWriter(id));
}

/** Resolves when the run's writer lets go of it, or is closed, or crashes. */
export async function released(id: string): Promise<void> {
  await locks?.request(LOCK_PREFIX + id, { mode: 'shared' }, () => {});
}
