/** Opens runs on the calling thread, for the command line and the library. */
import { platform } from '#platform';
import { startBackend, type BackendChoice } from '../compute/backend.ts';
import { InputError } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import { chooseBackend, type Chosen } from './backend-choice.ts';
import { Run, type Host } from './run.ts';
import type { RunState } from './state.ts';

export interface Where {
  backend?: BackendChoice;
  threads?: number;
}

export interface Opening extends Where, Watch {
  /** It will not train, so a GPU that has not been timed yet is not worth the race. */
  onlyAsked?: boolean;
  /** Told why a GPU that was to be used is not. */
  onNotice?(text: string): void;
  /** Its GPU has let it down. It takes the other open runs to `wasm`, or follows them there. */
  afterFault?: boolean;
}

/** TF.js keeps all tensors on one backend, so the runs that are open share it. */
let shared: { backend: Chosen; users: number } | null = null;
let latest: Promise<unknown> = Promise.resolve();

export async function openLocally(state: RunState, opening: Opening = {}): Promise<Run> {
  const { signal, onProgress } = opening;
  const joining = latest.then(() => join(state, opening));
  latest = joining.catch(() => {});
  const host = await joining;
  return Run.open(state, host, { signal, onProgress }).catch((error: unknown) => {
    host.release();
    throw error;
  });
}

async function join(
  { record: { settings }, corpus, checkpoint }: RunState,
  { backend: choice = 'auto', threads, onlyAsked, afterFault, onNotice, onProgress }: Opening,
): Promise<Required<Host>> {
  const resources = platform.resources();
  if (afterFault && choice === 'wasm') shared?.backend.abandon?.('Another run gave up the GPU');
  // The runs on a backend that has failed must be opened again, and hold nothing up.
  await shared?.backend.caughtUp().catch(() => (shared = null));
  if (!shared?.users) {
    const mayTrain = corpus && !onlyAsked && (checkpoint?.step ?? 0) < settings.steps;
    const trial = mayTrain ? { settings, corpus, resources } : undefined;
    const backend = await chooseBackend(choice, {
      method: settings.method,
      trial,
      threads,
      onProgress,
    });
    if (backend.notice) onNotice?.(backend.notice);
    shared = { backend, users: 0 };
  }
  const joined = shared;
  const { name, notice } = joined.backend;
  if (choice !== 'auto' && choice !== name && !notice && !afterFault) {
    throw new InputError(`Runs are open on ${name}. Dispose of them before you use ${choice}.`);
  }
  if (joined.users++ > 0 && name === 'wasm' && threads) await startBackend(name, { threads });
  return {
    backend: joined.backend,
    resources,
    release: () => void joined.users--,
  };
}
