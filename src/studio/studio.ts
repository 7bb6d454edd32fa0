/** The page's one studio, on the real browser. */
import { download } from '../support/download.ts';
import { createStudio } from './create-studio.ts';

export const { studio, studioStore } = createStudio({
  // The bundler finds a worker only where it is spelt out like this.
  workers: {
    trainer: () =>
      new Worker(new URL('../../workers/trainer.ts', import.meta.url), {
        type: 'module',
        name: 'trainer',
      }),
    storage: () =>
      new Worker(new URL('../../workers/storage.ts', import.meta.url), {
        type: 'module',
        name: 'storage',
      }),
    analysis: () =>
      new Worker(new URL('../../workers/analysis.ts', import.meta.url), {
        type: 'module',
        name: 'analysis',
      }),
  },
  cores: navigator.hardwareConcurrency,
  channel: new BroadcastChannel('unbraid'),
  locks: navigator.locks,
  storageManager: navigator.storage,
  recall(preference) {
    try {
      return localStorage.getItem(`unbraid.${preference}`);
    } catch {
      return null;
    }
  },
  remember(preference, value) {
    try {
      localStorage.setItem(`unbraid.${preference}`, value);
    } catch {
      // It then holds for this visit only.
    }
  },
  fetchExample: () => fetch(new URL('example.unbraid', document.baseURI)),
  download,
  reload: () => location.reload(),
});

/** Keeps the screen on, and so the laptop awake, while a run trains. */
export function stayAwakeWhileTraining(): void {
  let held: Promise<WakeLockSentinel | null> | null = null;
  const update = (): void => {
    // The browser ends a wake lock when the tab is hidden, so it is asked for again on return.
    const wanted = !document.hidden && studioStore.getState().runs.some((run) => run.activity);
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

export function warnBeforeLosingSteps(): void {
  addEventListener('beforeunload', (event) => {
    const { storage, runs } = studioStore.getState();
    const unsaved = runs.some(({ step, refused }) => step > 0 && (storage?.inMemory || refused));
    if (unsaved) event.preventDefault();
  });
}
