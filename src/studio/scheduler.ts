/** Decides which run trains, one at a time, and brings it back when something goes wrong. */
import { replayNotice } from '../engine/gpu-faults.ts';
import { gentlerRate } from '../engine/state.ts';
import { DivergenceError, messageOf, StorageError } from '../support/errors.ts';
import type { Progress, Watch } from '../support/progress.ts';
import { sentence } from '../support/wording.ts';
import { isFinished } from './run-events.ts';
import type { Parts, RunList } from './run-list.ts';
import type { Notice } from './state.ts';
import { isCancellation } from './store.ts';
import { isRecoverable } from './trainer/client.ts';
import type { Amount } from './trainer/service.ts';

/** Restarts with no checkpoint in between, after which the fault is taken to be the run's own. */
const MOST_RESTARTS = 3;

interface Job {
  id: string;
  amount: Amount;
  stop: AbortController;
  done: Promise<void>;
}

export class Scheduler {
  /** The first is under way, and each of the rest waits for the one before it. */
  readonly #jobs: Job[] = [];
  /** Aborted when a run is about to train. */
  #idle = new AbortController();

  constructor(
    private readonly parts: Parts,
    private readonly runs: RunList,
  ) {}

  /** Whatever is playing gives way. If it is queued, its turn comes again. */
  train(id: string, amount: Amount): void {
    if (amount === 'all' && this.#playing()?.id === id) return;
    if (amount !== 'all') this.#dequeue(id);
    this.parts.store.dismiss(({ untilTrained }) => untilTrained === id);
    this.#playing()?.stop.abort();
    this.#idle.abort();

    const stop = new AbortController();
    const done = this.#afterJobs(async () => {
      await this.#perform(id, amount, stop.signal).catch((error: unknown) => this.#fail(id, error));
      this.#jobs.shift();
      this.#takeUpQueue();
    });
    this.#jobs.push({ id, amount, stop, done });
  }

  /** Resolves once the run has stopped and is saved. */
  async pause(id: string): Promise<void> {
    this.#dequeue(id);
    this.parts.trainer.cancelOpening(id);
    for (const job of this.#jobs) if (job.id === id) job.stop.abort();
    if (this.#jobs[0]?.id === id) await this.#jobs[0].done;
  }

  queue(ids: string[]): void {
    const { store } = this.parts;
    for (const id of ids) {
      const run = store.find(id);
      if (!run || isFinished(run) || run.queuedAt !== null) continue;
      const last = Math.max(...store.state.runs.map(({ queuedAt }) => queuedAt ?? 0));
      void this.runs.mark(id, { queuedAt: Math.max(Date.now(), last + 1), failure: null });
    }
    this.#takeUpQueue();
  }

  /** Does work while no run trains. Training interrupts it, and it starts over afterwards. */
  async whenIdle<T>(work: (signal: AbortSignal) => Promise<T>, { signal }: Watch): Promise<T> {
    while (this.#jobs.length > 0) await this.#jobs.at(-1)!.done;
    if (this.#idle.signal.aborted) this.#idle = new AbortController();
    const idle = this.#idle.signal;
    return work(AbortSignal.any(signal ? [idle, signal] : [idle])).catch((error: unknown) => {
      if (idle.aborted && !signal?.aborted) return this.whenIdle(work, { signal });
      throw error;
    });
  }

  /** A run that is training is saved, and goes on with the newly chosen backend. */
  changeBackend(): Promise<void> {
    const resumed = this.#playing();
    const done = this.#afterJobs(() => this.parts.trainer.replace());
    resumed?.stop.abort();
    if (resumed) this.train(resumed.id, 'all');
    return done;
  }

  /** Follows a run that another tab is writing, until that tab lets go. */
  watch(id: string): void {
    const { store, tabs } = this.parts;
    if (tabs.watched.has(id)) return;
    store.dispatch(id, { type: 'watched', watched: true });
    const following = tabs.watch(id).then(async () => {
      await this.runs.refresh().catch(() => {});
      store.dispatch(id, { type: 'watched', watched: tabs.watched.has(id) });
      this.takeOver();
    });
    store.inBackground(following);
  }

  /** Takes up what was left by a tab that was reloaded, closed or killed. */
  takeOver(): void {
    const { store, tabs } = this.parts;
    this.#takeUpQueue();
    for (const { record, step, status, playing } of store.state.runs) {
      const { id, name } = record;
      if (!playing || tabs.isWriter(id) || status === 'watching') continue;
      void this.runs.mark(id, { playing: false });
      if (status === 'finished') this.runs.measureInTurn(id);
      if (status !== 'paused') continue;
      store.notify({
        tone: 'info',
        text: `"${name}" was interrupted, and is back at its checkpoint of step ${step}.`,
        action: { label: 'Go on', run: () => this.train(id, 'all') },
        untilTrained: id,
      });
    }
  }

  #playing(): Job | undefined {
    return this.#jobs.find(({ amount, stop }) => amount === 'all' && !stop.signal.aborted);
  }

  #afterJobs(work: () => Promise<void> | void): Promise<void> {
    return Promise.resolve(this.#jobs.at(-1)?.done).then(work);
  }

  #dequeue(id: string): void {
    const run = this.parts.store.find(id);
    if (run?.queuedAt && !run.watched) void this.runs.mark(id, { queuedAt: null });
  }

  #takeUpQueue(): void {
    const { store, tabs } = this.parts;
    // While another tab trains, the queue is its business.
    if (this.#jobs.length > 0 || tabs.watched.size > 0) return;
    const queued = store.state.runs.filter(({ status }) => status === 'queued');
    const [next] = queued.sort((a, b) => a.queuedAt! - b.queuedAt!);
    if (next) this.train(next.record.id, 'all');
  }

  async #perform(id: string, amount: Amount, signal: AbortSignal): Promise<void> {
    const { store, tabs, trainer, analysis } = this.parts;
    if (signal.aborted || !store.find(id)) return;
    const playing = amount === 'all';
    if (playing || !trainer.isOpen(id)) store.dispatch(id, { type: 'preparing' });
    const release = await tabs.claim(id);
    if (!release) {
      this.watch(id);
      return store.dispatch(id, { type: 'stopped' });
    }
    try {
      // Another tab may have trained it since this one last looked.
      await this.runs.refresh(id).catch(() => {});
      if (!store.find(id)) return;
      if (playing || store.run(id).failure) void this.runs.mark(id, { playing, failure: null });
      await this.#trainThroughFaults(id, amount, signal);
      if (isFinished(store.run(id))) this.#dequeue(id);
      if (playing && store.state.storage?.inMemory) {
        store.warn(`"${store.run(id).record.name}" is only in memory.`, this.#saveAsFile(id));
      }
    } catch (error) {
      if (error instanceof StorageError && trainer.isOpen(id)) this.#pauseForStorage(id, error);
      else if (!isCancellation(error)) throw error;
    } finally {
      store.dispatch(id, { type: 'stopped' });
      void this.#windUp(id).then(release);
    }
    if (this.#jobs.length === 1) analysis.settle(id);
  }

  /** A finished run is marked as playing until it has its last frame, so a reload cannot lose it. */
  async #windUp(id: string): Promise<void> {
    const { store, analysis } = this.parts;
    if (store.find(id)?.status === 'finished') await analysis.caughtUp(id);
    if (store.find(id)?.playing) await this.runs.mark(id, { playing: false });
    await analysis.caughtUp(id);
  }

  async #trainThroughFaults(id: string, amount: Amount, signal: AbortSignal): Promise<void> {
    const { store, trainer } = this.parts;
    const onProgress = (progress: Progress): void =>
      store.dispatch(id, { type: 'progressed', progress });
    let replaying = false;
    for (let restarts = 0; !signal.aborted; restarts++) {
      const { savedAt, record } = store.run(id);
      try {
        if (amount === 'all' || !trainer.isOpen(id)) {
          await trainer.suit(record.settings, record.corpus.id, { signal, onProgress });
        }
        return await trainer.withOpenRun(id, async () => {
          if (store.run(id).step === 0) await trainer.ensureFrameOfOpen(id);
          if (signal.aborted || isFinished(store.run(id))) return;
          if (amount === 'all') store.dispatch(id, { type: 'training' });
          await trainer.ask('train', { id, amount }, { signal, onProgress });
        });
      } catch (error) {
        if (error instanceof DivergenceError && store.state.backend?.name === 'webgpu') {
          replaying = true;
          trainer.replace('a run diverged on the GPU');
          this.#restart(id);
          store.warn(replayNotice(error, record.name, store.run(id).step));
          continue;
        }
        // The processor agrees, so the GPU was not at fault.
        if (error instanceof DivergenceError && replaying) trainer.replace();
        if (store.run(id).savedAt !== savedAt) restarts = 0;
        if (!isRecoverable(error) || restarts === MOST_RESTARTS) throw error;
        this.#restart(id);
        const where = trainer.gpuGivenUp ? ' on the processor' : ' on a new device';
        const from = `step ${store.run(id).step}${trainer.isGpuFault(error) ? where : ''}`;
        store.warn(`${sentence(error.message)} "${record.name}" goes on from ${from}.`);
      }
    }
  }

  #restart(id: string): void {
    this.parts.trainer.rollBack(id);
    this.parts.store.dispatch(id, { type: 'preparing' });
  }

  #pauseForStorage(id: string, { message }: StorageError): void {
    const { store, trainer } = this.parts;
    this.#dequeue(id);
    store.inBackground(trainer.ensureFrame(id));
    store.notify({
      tone: 'error',
      text: `"${store.run(id).record.name}" could not be saved, because ${message}. Its earlier checkpoints are intact, and until this tab closes it can go on in memory.`,
      action: this.#saveAsFile(id),
    });
  }

  /** The way out when storage will not take a run. */
  #saveAsFile(id: string): Notice['action'] {
    const { store, browser } = this.parts;
    const run = async (): Promise<void> => {
      const file = await this.runs.export(id, { withCorpus: true });
      browser.download(`${store.run(id).record.name}.unbraid`, file);
    };
    return { label: 'Save as a file', run };
  }

  #fail(id: string, error: unknown): void {
    const { store, trainer } = this.parts;
    if (!store.find(id)) return;
    const failure = sentence(messageOf(error));
    trainer.rollBack(id);
    void this.runs.mark(id, { failure, queuedAt: null });

    const { record, step } = store.run(id);
    const learningRate = gentlerRate(record.settings);
    const run = async (): Promise<void> =>
      this.train(await this.runs.fork(id, { learningRate }), 'all');
    store.notify({
      tone: 'error',
      text: `"${record.name}" stopped. ${failure} Its last good state, at step ${step}, is kept.`,
      ...(error instanceof DivergenceError && {
        action: { label: 'Fork at a lower learning rate', run },
      }),
    });
  }
}
