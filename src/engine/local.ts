/** Opens runs on the calling thread, for the command line and the library. */
import { platform } from '#platform';
import { startBackend, type Backend, type BackendChoice } from '../compute/backend.ts';
import { InputError } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import { Run, type Host } from './run.ts';
import type { RunState } from './state.ts';

export interface Where {
  backend?: BackendChoice;
  threads?: number;
}

/** TF.js keeps all tensors on one backend, so the runs that are open share it. */
let shared: { backend: Backend; users: number } | null = null;
let latest: Promise<unknown> = Promise.resolve();

export async function openLocally(
  state: RunState,
  { backend, threads, signal, onProgress }: Where & Watch = {},
): Promise<Run> {
  const joining = latest.then(() => join({ backend, threads }));
  latest = joining.catch(() => {});
  const host = await joining;
  return Run.open(state, host, { signal, onProgress }).catch((error: unknown) => {
    host.release();
    throw error;
  });
}

async function join({ backend: choice = 'auto', threads }: Where): Promise<Required<Host>> {
  // The runs on a backend that has failed are lost, and hold nothing up.
  await shared?.backend.caughtUp().catch(() => (shared = null));
  if (!shared?.users) shared = { backend: await startBackend(choice, { threads }), users: 0 };
  const joined = shared;
  const { name } = joined.backend;
  if (choice !== 'auto' && choice !== name) {
    throw new InputError(`Runs are open on ${name}. Dispose of them before you use ${choice}.`);
  }
  if (joined.users++ > 0 && name === 'wasm' && threads) await startBackend(name, { threads });
  return {
    backend: joined.backend,
    resources: platform.resources(),
    release: () => void joined.users--,
  };
}
