/** The page's end of the trainer worker: its backend, and the runs that are open in it. */
import type { TrainerHost } from './live-run.ts';
import { moving, type Peer } from '../rpc/peer.ts';
import type { Trainer } from './service.ts';
import { DeviceError, WorkerError } from '../../support/errors.ts';
import { hasText } from '../../storage/history.ts';
import { analyse, forgetAnalysis, isAnalysing, settleMaps } from '../analysis/client.ts';
import { historyOf, noteAdvance, rewind } from '../history.ts';
import { askStorage } from '../storage/client.ts';
import { checkpointSteps, saveCheckpoint, storedCheckpoint } from '../saving.ts';
import { findRun, notify, patchRun, runOf, studioStore } from '../store.ts';
import { Supervised } from '../rpc/supervised.ts';
import { announce, isWriter } from '../tabs.ts';

/** A GPU that fails this often with no checkpoint in between is given up for the processor. */
const GPU_FAULTS_BORNE = 2;
/** Where cores are scarce the analyst rests this many times as long as it worked. */
const ANALYST_REST_PER_WORK = 16;
const PLENTY_OF_CORES = 10;

interface OpenRun {
  ready: Promise<void>;
  cancel: AbortController;
  users: number;
}

const openRuns = new Map<string, OpenRun>();
let started: Promise<Peer<Trainer>> | null = null;
let gpuFaults = 0;
let gpuGivenUp = false;

const trainer: Supervised<Trainer, TrainerHost> = new Supervised<Trainer, TrainerHost>({
  name: 'trainer',
  spawn: () =>
    new Worker(new URL('../../../workers/trainer.ts', import.meta.url), {
      type: 'module',
      name: 'trainer',
    }),
  host: {
    advanced(advance) {
      if (findRun(advance.id)?.status === 'watching') return;
      noteAdvance(advance);
      if (isWriter(advance.id)) announce({ type: 'advanced', advance });
    },
    async save({ id, checkpoint }) {
      gpuFaults = 0;
      await saveCheckpoint(id, checkpoint);
    },
    async analyse({ id, snapshot }) {
      const start = performance.now();
      await analyse(id, snapshot);
      const onProcessor = studioStore.getState().backend?.name === 'wasm';
      const scarce = onProcessor && navigator.hardwareConcurrency < PLENTY_OF_CORES;
      return scarce ? ANALYST_REST_PER_WORK * (performance.now() - start) : 0;
    },
    async userFile(name) {
      const bytes = await askStorage('loadUserFile', name);
      return bytes && moving(bytes);
    },
    deviceFailed: (message) => trainer.stop(new DeviceError(message)),
  },
  onStop(reason) {
    if (isGpuFault(reason) && ++gpuFaults >= GPU_FAULTS_BORNE) gpuGivenUp = true;
    started = null;
    for (const id of openRuns.keys()) patchRun(id, { nextPhase: null, progress: null });
    openRuns.clear();
  },
});

/** On `wasm`, a DeviceError is a lost thread. */
export function isGpuFault(error: unknown): boolean {
  return error instanceof DeviceError && studioStore.getState().backend?.name === 'webgpu';
}

export function hasGivenUpGpu(): boolean {
  return gpuGivenUp;
}

/** The next call starts a new trainer on the backend that is then chosen. */
export function replaceTrainer(): void {
  trainer.stop(new WorkerError('The backend was changed.'));
  gpuFaults = 0;
  gpuGivenUp = false;
}

/** Faults after which a new worker can take up the same work. */
export function isRecoverable(error: unknown): error is DeviceError | WorkerError {
  return error instanceof DeviceError || error instanceof WorkerError;
}

export const askTrainer: Peer<Trainer>['call'] = async (...call) => {
  const peer = await (started ??= start());
  try {
    return await peer.call(...call);
  } catch (error) {
    // A new worker is the one sure way to a new device and to none of the old one's buffers.
    if (error instanceof DeviceError) trainer.stop(error, peer);
    throw error;
  }
};

async function start(): Promise<Peer<Trainer>> {
  const { peer } = trainer;
  try {
    const choice = gpuGivenUp ? 'wasm' : studioStore.getState().backendChoice;
    const { name, detail, refusal } = await peer.call('start', choice);
    const why = gpuGivenUp ? '; the GPU kept failing' : refusal ? '; WebGPU did not start' : '';
    studioStore.setState({ backend: { name, detail: detail + why } });
    if (refusal) notify({ tone: 'warning', text: `Training uses the processor. ${refusal}` });
    return peer;
  } catch (error) {
    trainer.stop(error as Error, peer);
    throw error;
  }
}

export function isOpen(id: string): boolean {
  return openRuns.has(id);
}

/** Opens the run in the trainer if it must, and keeps it open until the job is done. */
export async function withOpenRun<T>(id: string, job: () => Promise<T>): Promise<T> {
  const entry = openRuns.get(id) ?? beginOpening(id);
  entry.users++;
  try {
    await entry.ready;
    return await job();
  } finally {
    entry.users--;
  }
}

function beginOpening(id: string): OpenRun {
  const { selectedId } = studioStore.getState();
  for (const [other, { users }] of openRuns) {
    if (users === 0 && other !== selectedId) closeRun(other);
  }
  const cancel = new AbortController();
  const entry = { cancel, users: 0, ready: open(id, cancel.signal) };
  openRuns.set(id, entry);
  entry.ready.catch(() => {
    if (openRuns.get(id) === entry) openRuns.delete(id);
    patchRun(id, { progress: null });
  });
  return entry;
}

async function open(id: string, signal: AbortSignal): Promise<void> {
  const { record } = runOf(id);
  const { sample } = await historyOf(id);
  const corpusJson = await askStorage('corpusJsonIfHere', record.corpus.id);
  const checkpoint = await storedCheckpoint(id);
  if (runOf(id).status !== 'watching') rewind(id, checkpointSteps.get(id) ?? 0);

  const opened = await askTrainer('open', moving({ record, corpusJson, checkpoint, sample }), {
    signal,
    onProgress: (progress) => patchRun(id, { progress }),
  });
  const history = await historyOf(id);
  patchRun(id, {
    progress: null,
    nextPhase: opened.nextPhase,
    history: hasText(history) ? history : { ...history, sample: opened.sample },
  });
}

/** Has the run measured where it stands, unless it has been. */
export function ensureFrame(id: string): Promise<void> {
  return withOpenRun(id, async () => {
    const { history, step, losses, status } = runOf(id);
    if (status === 'watching' || !hasText(history!) || isAnalysing(id)) return;
    if (history!.frames.at(-1)?.step !== step) await askTrainer('observe', { id, losses });
    if (runOf(id).status !== 'training') settleMaps(id);
  });
}

/** Stops a download or other preparation. A run that is open already is not affected. */
export function cancelOpening(id: string): void {
  openRuns.get(id)?.cancel.abort();
}

export function closeRun(id: string): void {
  const entry = openRuns.get(id);
  if (!entry) return;
  openRuns.delete(id);
  entry.cancel.abort();
  patchRun(id, { nextPhase: null });
  void started?.then((peer) => peer.call('close', id)).catch(() => {});
}

/** Drops whatever the workers hold of a run, and shows it as it is at its newest checkpoint. */
export function rollBack(id: string): void {
  closeRun(id);
  forgetAnalysis(id);
  rewind(id, checkpointSteps.get(id) ?? 0);
}
