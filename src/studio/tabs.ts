/** Between tabs: a lock gives each run one writer, and the others hear what it does. */
import type { Frame, SampleSentence } from '../evaluation/frame.ts';
import type { Browser } from './browser.ts';
import type { Advance } from './trainer/service.ts';

export type News =
  /** Something stored has changed. */
  | { type: 'changed' }
  | { type: 'claimed'; id: string }
  | { type: 'advanced'; advance: Advance }
  | { type: 'frame'; id: string; frame: Frame; sample: SampleSentence[] };

const LOCK_PREFIX = 'unbraid/run/';

export class Tabs {
  /** The runs whose locks other tabs hold. This tab may not have listed them yet. */
  readonly watched = new Set<string>();
  readonly #claims = new Map<string, { holders: number; unlock: () => void }>();
  #clientId: Promise<string | undefined> | null = null;

  constructor(private readonly browser: Browser) {}

  announce(news: News): void {
    this.browser.channel.postMessage(news);
  }

  isWriter(id: string): boolean {
    return this.#claims.has(id);
  }

  /** Gives the way to release the run, or null if another tab is its writer. */
  async claim(id: string): Promise<(() => void) | null> {
    while (!this.#claims.has(id)) {
      if ((await this.claimedElsewhere()).includes(id)) return null;
      const unlock = await this.#tryLock(id);
      // A watcher holds the lock for an instant, to learn that it has been released.
      if (!unlock) continue;
      this.#claims.set(id, { holders: 0, unlock });
      this.announce({ type: 'claimed', id });
    }
    const held = this.#claims.get(id)!;
    held.holders++;
    return () => {
      if (--held.holders > 0) return;
      this.#claims.delete(id);
      held.unlock();
    };
  }

  async claimedElsewhere(): Promise<string[]> {
    const own = await (this.#clientId ??= this.#findClientId());
    return (await this.#heldLocks())
      .filter(({ mode, clientId }) => mode === 'exclusive' && clientId !== own)
      .flatMap(({ name }) => (name?.startsWith(LOCK_PREFIX) ? name.slice(LOCK_PREFIX.length) : []));
  }

  /** Resolves when the run's writer lets go of it, or is closed, or crashes. */
  async watch(id: string): Promise<void> {
    this.watched.add(id);
    await this.browser.locks?.request(LOCK_PREFIX + id, { mode: 'shared' }, () => {});
    this.watched.delete(id);
  }

  #tryLock(id: string): Promise<(() => void) | null> {
    const { locks } = this.browser;
    const unlocked = (): void => {};
    if (!locks) return Promise.resolve(unlocked);
    return new Promise((resolve) => {
      const hold = (lock: Lock | null): Promise<void> | void =>
        lock ? new Promise((unlock) => resolve(unlock)) : resolve(null);
      // A browser that refuses locks refuses storage too, so there is nothing to share.
      locks.request(LOCK_PREFIX + id, { ifAvailable: true }, hold).catch(() => resolve(unlocked));
    });
  }

  async #heldLocks(): Promise<LockInfo[]> {
    return (await this.browser.locks?.query().catch(() => null))?.held ?? [];
  }

  /** The lock manager's name for this tab, which it tells only of a lock's holder. */
  async #findClientId(): Promise<string | undefined> {
    const name = `unbraid/tab/${Math.random()}`;
    const held = await this.browser.locks?.request(name, () => this.#heldLocks()).catch(() => null);
    return held?.find((lock) => lock.name === name)?.clientId;
  }
}
