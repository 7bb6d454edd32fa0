/** Holds the studio's state: its runs, which change by events, and its notices. */
import { createStore } from 'zustand/vanilla';
import { InputError, messageOf } from '../support/errors.ts';
import { sentence } from '../support/wording.ts';
import { applyEvent, type RunEvent } from './run-events.ts';
import type { Notice, RunView, StudioState } from './state.ts';

export class Store {
  readonly api = createStore<StudioState>(() => ({
    ready: false,
    backend: null,
    backendChoice: 'auto',
    corpora: [],
    runs: [],
    selectedId: null,
    notices: [],
    storage: null,
  }));
  readonly set = this.api.setState;
  #noticesPosted = 0;

  get state(): StudioState {
    return this.api.getState();
  }

  find(id: string): RunView | undefined {
    return this.state.runs.find(({ record }) => record.id === id);
  }

  run(id: string): RunView {
    const run = this.find(id);
    if (run) return run;
    throw new InputError('This run is no longer in the studio.');
  }

  hasCorpus(id: string): boolean {
    return this.state.corpora.some((corpus) => corpus.id === id);
  }

  /** An event for a run that has gone is ignored. */
  dispatch(id: string, event: RunEvent): void {
    const { runs } = this.state;
    this.set({ runs: runs.map((run) => (run.record.id === id ? applyEvent(run, event) : run)) });
  }

  /** A notice with the very same words replaces the earlier. */
  notify(notice: Omit<Notice, 'id'>): void {
    const others = this.state.notices.filter((old) => old.text !== notice.text || old.onDismiss);
    this.set({ notices: [...others, { ...notice, id: ++this.#noticesPosted }] });
  }

  warn(text: string, action?: Notice['action']): void {
    this.notify({ tone: 'warning', text, action });
  }

  dismiss(which: (notice: Notice) => boolean): void {
    const { notices } = this.state;
    this.set({ notices: notices.filter((notice) => !which(notice)) });
    for (const { onDismiss } of notices.filter(which)) onDismiss?.();
  }

  /** For work that nobody awaits, whose failure must still be seen. */
  inBackground(work: Promise<unknown>): void {
    work.catch((error: unknown) => {
      if (!isCancellation(error)) this.notify({ tone: 'error', text: sentence(messageOf(error)) });
    });
  }
}

export function isCancellation(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'AbortError';
}
