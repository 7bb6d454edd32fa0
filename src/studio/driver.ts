/** Decides which run trains, one at a time, and brings it back when something goes wrong. */
import type { Amount } from './trainer/live-run.ts';
import { DivergenceError, messageOf, StorageError } from '../support/errors.ts';
import type { Progress } from '../support/progress.ts';
import { gentlerRate } from '../engine/naming.ts';
import { analysed, settleMaps } from './analysis/client.ts';
import { downloadRun } from './exports.ts';
import { fork } from './new-runs.ts';
import { markedPlaying, queuedAt, refresh, rest, updateStored, watched } from './roster.ts';
import type { Notice } from './state.ts';
import {
  dismiss,
  findRun,
  inBackground,
  isBusy,
  isCancellation,
  isFinished,
  notify,
  patchRun,
  runOf,
  sentence,
  studioStore,
} from './store.ts';
import { claim, isWriter, released } from './tabs.ts';
import {
  askTrainer,
  cancelOpening,
  ensureFrame,
  hasGivenUpGpu,
  isGpuFault,
  isOpen,
  isRecoverable,
  replaceTrainer,
  rollBack,
  withOpenRun,
} from './trainer/client.ts';

/** Restarts with no checkpoint in between, after which the fault is taken to be the run's own. */
const RESTARTS_BORNE = 3;

interface Job {
  id: string;
  amount: Amount;
  stop: AbortController;
  done: Promise<void>;
}

/** The first is under way, and each of the rest waits for the one before it. */
const jobs: Job[] = [];
let lull = new AbortController();
const interruptionNotices = new Map<string, number>();

function playing(): Job[] {
  return jobs.filter(({ amount, stop }) => amount === 'all' && !stop.signal.aborted);
}

/** Whatever is playing gives way. If it is queued, its turn comes again. */
export function advance(id: string, amount: Amount): void {
  if (amount === 'all' && playing().some((job) => job.id === id)) return;
  if (amount !== 'all') dequeue(id);
  if (interruptionNotices.has(id)) dismiss(interruptionNotices.get(id)!);
  for (const job of playing()) job.stop.abort();
  lull.abort();

  const stop = new AbortController();
  const done = Promise.resolve(jobs.at(-1)?.done).then(async () => {
    await perform(id, amount, stop.signal).catch((error: unknown) => fail(id, error));
    jobs.shift();
    takeUpQueue();
  });
  jobs.push({ id, amount, stop, done });
}

/** Resolves once no run is training, with a signal that aborts when one is about to. */
export async function nextLull(): Promise<AbortSignal> {
  while (jobs.length > 0) await jobs.at(-1)!.done;
  if (lull.signal.aborted) lull = new AbortController();
  return lull.signal;
}

/** Resolves once the run has stopped and is saved. */
export async function pause(id: string): Promise<void> {
  dequeue(id);
  cancelOpening(id);
  for (const job of jobs) if (job.id === id) job.stop.abort();
  if (jobs[0]?.id === id) await jobs[0].done;
}

export function queue(ids: string[]): void {
  for (const id of ids) {
    const run = findRun(id);
    if (!run || isFinished(run) || queuedAt.has(id)) continue;
    const place = Math.max(Date.now(), ...[...queuedAt.values()].map((earlier) => earlier + 1));
    queuedAt.set(id, place);
    patchRun(id, { failure: null });
    void remark(id, { queuedAt: place, failure: null });
    if (!isBusy(run)) rest(id);
  }
  takeUpQueue();
}

function dequeue(id: string): void {
  const run = findRun(id);
  if (!run || watched.has(id) || !queuedAt.delete(id)) return;
  void remark(id, { queuedAt: null });
  if (!isBusy(run)) rest(id);
}

/** If storage refuses this it will refuse a checkpoint too, and that is when the user is told. */
function remark(id: string, changes: Parameters<typeof updateStored>[1]): Promise<void> {
  return updateStored(id, changes).catch(() => {});
}

export function takeUpQueue(): void {
  // While another tab trains, the queue is its business.
  if (jobs.length > 0 || watched.size > 0) return;
  const next = [...queuedAt]
    .sort(([, a], [, b]) => a - b)
    .find(([id]) => findRun(id)?.status === 'queued');
  if (next) advance(next[0], 'all');
}

/** Follows a run that another tab is writing, until that tab lets go. */
export async function watch(id: string): Promise<void> {
  if (watched.has(id)) return;
  watched.add(id);
  rest(id);
  await released(id);
  watched.delete(id);
  await refresh().catch(() => {});
  if (findRun(id)?.status === 'watching') rest(id);
  takeUpQueue();
  reportInterruptions();
}

/** Tells of runs whose tab was reloaded, closed or killed while they trained. */
export function reportInterruptions(): void {
  for (const id of markedPlaying) {
    const run = findRun(id);
    if (run?.status !== 'paused' || isWriter(id) || !markedPlaying.delete(id)) continue;
    const notice = notify({
      tone: 'info',
      text: `"${run.record.name}" was interrupted, and is back at its checkpoint of step ${run.step}.`,
      action: { label: 'Go on', run: () => advance(id, 'all') },
    });
    interruptionNotices.set(id, notice);
    void remark(id, { playing: false });
  }
}

/** A run that is training is saved, and goes on with the newly chosen backend. */
export async function changeBackend(): Promise<void> {
  const [resumed] = playing();
  const done = Promise.resolve(jobs.at(-1)?.done).then(replaceTrainer);
  for (const job of playing()) job.stop.abort();
  if (resumed) advance(resumed.id, 'all');
  await done;
}

async function perform(id: string, amount: Amount, signal: AbortSignal): Promise<void> {
  if (signal.aborted || !findRun(id)) return;
  if (amount === 'all' || !isOpen(id)) patchRun(id, { status: 'preparing' });
  const release = await claim(id);
  if (!release) {
    inBackground(watch(id));
    return rest(id);
  }
  try {
    // Another tab may have trained it since this one last looked.
    await refresh(id).catch(() => {});
    if (!findRun(id)) return;
    patchRun(id, { failure: null });
    if (amount === 'all') void remark(id, { playing: true });
    await trainThroughFaults(id, amount, signal);
    if (isFinished(runOf(id))) dequeue(id);
    if (amount === 'all' && studioStore.getState().storage?.inMemory) offerAsFile(id);
  } catch (error) {
    if (error instanceof StorageError && isOpen(id)) pauseForStorage(id, error);
    else if (!isCancellation(error)) throw error;
  } finally {
    rest(id);
    const marked = amount === 'all' && remark(id, { playing: false });
    void Promise.all([analysed(id), marked]).then(release);
  }
  if (!jobs[1]) settleMaps(id);
}

async function trainThroughFaults(id: string, amount: Amount, signal: AbortSignal): Promise<void> {
  const onProgress = (progress: Progress): void => patchRun(id, { progress });
  for (let restarts = 0; !signal.aborted; restarts++) {
    const { savedAt, record } = runOf(id);
    try {
      return await withOpenRun(id, async () => {
        if (runOf(id).step === 0) await ensureFrame(id);
        if (signal.aborted || isFinished(runOf(id))) return;
        if (amount === 'all') patchRun(id, { status: 'training' });
        await askTrainer('train', { id, amount }, { signal, onProgress });
      });
    } catch (error) {
      if (runOf(id).savedAt !== savedAt) restarts = 0;
      if (!isRecoverable(error) || restarts === RESTARTS_BORNE) throw error;
      rollBack(id);
      patchRun(id, { status: 'preparing', secondsLeft: null });
      const where = hasGivenUpGpu() ? ' on the processor' : ' on a new device';
      const how = isGpuFault(error) ? where : '';
      notify({
        tone: 'warning',
        text: `${sentence(error.message)} "${record.name}" goes on from step ${runOf(id).step}${how}.`,
      });
    }
  }
}

function pauseForStorage(id: string, { message }: StorageError): void {
  dequeue(id);
  inBackground(ensureFrame(id));
  notify({
    tone: 'error',
    text: `"${runOf(id).record.name}" could not be saved, because ${message}. Its earlier checkpoints are intact, and until this tab closes it can go on in memory.`,
    action: savingAsFile(id),
  });
}

function offerAsFile(id: string): void {
  const text = `"${runOf(id).record.name}" is only in memory.`;
  notify({ tone: 'warning', text, action: savingAsFile(id) });
}

function savingAsFile(id: string): Notice['action'] {
  return { label: 'Save as a file', run: () => inBackground(downloadRun(id)) };
}

function fail(id: string, error: unknown): void {
  if (!findRun(id)) return;
  const failure = sentence(messageOf(error));
  rollBack(id);
  queuedAt.delete(id);
  patchRun(id, { failure, progress: null });
  rest(id);
  void remark(id, { failure, queuedAt: null });

  const { record, step } = runOf(id);
  const learningRate = gentlerRate(record.settings);
  const retry = async (): Promise<void> => advance(await fork(id, { learningRate }), 'all');
  notify({
    tone: 'error',
    text: `"${record.name}" stopped. ${failure} Its last good state, at step ${step}, is kept.`,
    ...(error instanceof DivergenceError && {
      action: { label: 'Fork at a lower learning rate', run: () => inBackground(retry()) },
    }),
  });
}
