/** The studio's state, and the small changes to it that the rest of this folder makes. */
import { createStore } from 'zustand/vanilla';
import { InputError, messageOf } from '../support/errors.ts';
import type { Notice, RunView, StudioState } from './state.ts';

export const studioStore = createStore<StudioState>(() => ({
  ready: false,
  backend: null,
  backendChoice: 'auto',
  corpora: [],
  runs: [],
  selectedId: null,
  notices: [],
  storage: null,
}));

export function findRun(id: string): RunView | undefined {
  return studioStore.getState().runs.find(({ record }) => record.id === id);
}

export function runOf(id: string): RunView {
  const run = findRun(id);
  if (run) return run;
  throw new InputError('This run is no longer in the studio.');
}

export function patchRun(id: string, changes: Partial<RunView>): void {
  studioStore.setState(({ runs }) => ({
    runs: runs.map((run) => (run.record.id === id ? { ...run, ...changes } : run)),
  }));
}

export function isBusy({ status }: RunView): boolean {
  return status === 'preparing' || status === 'training';
}

export function isFinished({ step, record }: RunView): boolean {
  return step >= record.settings.steps;
}

let noticesPosted = 0;
const dismissals = new Map<number, () => void>();

/** Gives the notice's id. One with the very same words replaces the earlier. */
export function notify(notice: Omit<Notice, 'id'>, onDismiss?: () => void): number {
  const twin = studioStore.getState().notices.find(({ text }) => text === notice.text);
  if (twin && !dismissals.has(twin.id)) dismiss(twin.id);
  const id = ++noticesPosted;
  if (onDismiss) dismissals.set(id, onDismiss);
  studioStore.setState(({ notices }) => ({ notices: [...notices, { ...notice, id }] }));
  return id;
}

export function dismiss(noticeId: number): void {
  studioStore.setState(({ notices }) => ({ notices: notices.filter(({ id }) => id !== noticeId) }));
  dismissals.get(noticeId)?.();
  dismissals.delete(noticeId);
}

/** For work that nobody awaits, whose failure must still be seen. */
export function inBackground(work: Promise<unknown>): void {
  work.catch((error: unknown) => {
    if (!isCancellation(error)) notify({ tone: 'error', text: sentence(messageOf(error)) });
  });
}

export function isCancellation(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'AbortError';
}

/** A cause such as "storage is full", made fit to stand alone. */
export function sentence(cause: string): string {
  return cause.charAt(0).toUpperCase() + cause.slice(1) + (/[.!?]$/.test(cause) ? '' : '.');
}
