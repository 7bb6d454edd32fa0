/** What the studio asks of the browser besides workers and a database. Each part may be absent. */
import { isBusy, notify, studioStore } from './store.ts';

type Preference = 'backend' | 'selected';

export function recall(preference: Preference): string | null {
  try {
    return localStorage.getItem(`unbraid.${preference}`);
  } catch {
    return null;
  }
}

export function remember(preference: Preference, value: string): void {
  try {
    localStorage.setItem(`unbraid.${preference}`, value);
  } catch {
    // It then holds for this visit only.
  }
}

const storageManager = navigator.storage as StorageManager | undefined;

export async function measureStorage(inMemory?: boolean): Promise<void> {
  const { usage = 0, quota = 0 } = (await storageManager?.estimate().catch(() => null)) ?? {};
  const persistent = (await storageManager?.persisted().catch(() => false)) ?? false;
  studioStore.setState(({ storage }) => ({
    storage: {
      usedBytes: usage,
      quotaBytes: quota,
      persistent,
      inMemory: inMemory ?? storage?.inMemory ?? false,
    },
  }));
}

let askedForPersistence = false;

/** For when there is first something worth keeping. A refusal goes unremarked. */
export function askOnceForPersistence(): void {
  if (askedForPersistence || studioStore.getState().storage?.inMemory) return;
  askedForPersistence = true;
  void storageManager?.persist().then(
    () => measureStorage(),
    () => {},
  );
}

export async function requestPersistence(): Promise<void> {
  const granted = await storageManager?.persist().catch(() => false);
  await measureStorage();
  if (granted) return;
  notify({
    tone: 'info',
    text: 'The browser declined, so it may clear runs when the disk is nearly full. Export those that matter.',
  });
}

/** Keeps the screen on, and so the laptop awake, while a run trains. */
export function stayAwakeWhileTraining(): void {
  let held: Promise<WakeLockSentinel | null> | null = null;
  const update = (): void => {
    // The browser ends a wake lock when the tab is hidden, so it is asked for again on return.
    const wanted = !document.hidden && studioStore.getState().runs.some(isBusy);
    if (wanted && 'wakeLock' in navigator) {
      held ??= navigator.wakeLock.request('screen').catch(() => null);
    } else {
      void held?.then((sentinel) => sentinel?.release());
      held = null;
    }
  };
  studioStore.subscribe(update);
  document.addEventListener('visibilitychange', update);
}

export function warnBeforeLeaving(somethingIsUnsaved: () => boolean): void {
  addEventListener('beforeunload', (event) => {
    if (somethingIsUnsaved()) event.preventDefault();
  });
}
