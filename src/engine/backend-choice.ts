/** Starts the backend for a run. A GPU is checked before it is used, and `auto` times it too. */
import {
  startBackend,
  startGpu,
  type Backend,
  type BackendChoice,
  type BackendOptions,
  type GpuBackend,
} from '../compute/backend.ts';
import { findAdapter, isSoftware, namesOf } from '../compute/webgpu/adapter.ts';
import { probe } from '../compute/webgpu/timing.ts';
import { DeviceError, InputError, messageOf } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import { sentence } from '../support/wording.ts';
import {
  describePaces,
  failedChecks,
  gpuWins,
  knownPaces,
  paceOf,
  unlessSlow,
  type Paces,
  type Trial,
} from './race.ts';
import { tune } from './tuning.ts';

export interface Chosen extends Backend, Partial<Pick<GpuBackend, 'abandon'>> {
  /** For the user: what was wrong with a GPU that would have been used. */
  notice?: string;
  /** Under `auto`, with a GPU that may be worth using: whether it has been timed on this method. */
  timed?: boolean;
}

interface Purpose extends BackendOptions, Pick<Watch, 'onProgress'> {
  method: string;
  /** Without it, a GPU that has not been timed on the method is left alone. */
  trial?: Trial;
}

const SELF_TEST_PATIENCE_MS = 5000;
/** For the probe, which takes a processor a few milliseconds. Such a GPU's shaders are not worth compiling. */
const HOPELESS_MS = 150;

/** No run may be open, since the backend changes. */
export async function chooseBackend(choice: BackendChoice, purpose: Purpose): Promise<Chosen> {
  if (choice === 'auto') choice = choiceFromEnvironment();
  if (choice === 'wasm') return startBackend('wasm', purpose);
  try {
    return choice === 'auto' ? await faster(purpose) : await readied(purpose);
  } catch (error) {
    // These are not the GPU's doing: there is none, or the trial's settings cannot be trained.
    if (error instanceof InputError) throw error;
    const notice = `${sentence(messageOf(error))} The processor is used instead.`;
    return { ...noting(await startBackend('wasm', purpose), 'the GPU failed its test'), notice };
  }
}

function choiceFromEnvironment(): BackendChoice {
  const text = globalThis.process?.env?.UNBRAID_BACKEND || 'auto';
  if (text === 'auto' || text === 'webgpu' || text === 'wasm') return text;
  throw new InputError(`UNBRAID_BACKEND must be auto, webgpu or wasm, not "${text}".`);
}

function noting(backend: Backend, note: string): Backend {
  return { ...backend, detail: `${backend.detail}; ${note}` };
}

async function selfTested(gpu: GpuBackend, { onProgress }: Purpose): Promise<GpuBackend> {
  onProgress?.({ task: 'Checking the GPU', done: 0, total: 0 });
  const { faultsOf, prepareChecks } = await import('../compute/checks/index.ts');
  const [fault] = await faultsOf(await prepareChecks('quick'));
  if (!fault) return gpu;
  gpu.abandon('The GPU gave wrong answers');
  throw new DeviceError(`The GPU gave wrong answers in its self-test (${fault}).`);
}

async function readied(purpose: Purpose, tested?: GpuBackend): Promise<GpuBackend> {
  const gpu = tested ?? (await selfTested(await startGpu(), purpose));
  await tune(gpu);
  return gpu;
}

async function faster(purpose: Purpose): Promise<Chosen> {
  const { method, trial } = purpose;
  const found = await findAdapter({ orSoftware: false });
  const processor = await startBackend('wasm', purpose);
  if ('whyNot' in found) return noting(processor, found.whyNot);
  if (isSoftware(found.adapter)) return noting(processor, 'WebGPU has only a software adapter');
  if (await failedChecks(namesOf(found.adapter)).recall()) {
    return noting(processor, 'the GPU gave wrong answers when this machine was last tested');
  }

  const memo = knownPaces(method, namesOf(found.adapter), processor);
  let paces = await memo.recall();
  let gpu: GpuBackend | undefined;
  if (!paces && trial) {
    ({ paces, gpu } = await race(processor, trial, purpose));
    // One that was given up while it compiled gets another chance, with its shaders cached.
    if (!gpu.isCompiling()) await memo.remember(paces);
  }
  if (!paces) return { ...noting(processor, 'the GPU is timed before training'), timed: false };

  if (!gpuWins(paces)) gpu?.abandon('The processor is faster');
  const winner = gpuWins(paces) ? await readied(purpose, gpu) : await startBackend('wasm', purpose);
  return { ...noting(winner, describePaces(paces)), timed: true };
}

/** It leaves the GPU as the current backend, with the method's shaders compiled. */
async function race(
  processor: Backend,
  trial: Trial,
  purpose: Purpose,
): Promise<{ paces: Paces; gpu: GpuBackend }> {
  purpose.onProgress?.({ task: 'Timing the processor and the GPU', done: 0, total: 0 });
  const { pace, patienceMs } = await paceOf(processor, trial);
  const gpu = await startGpu();
  const passed = await unlessSlow(gpu, SELF_TEST_PATIENCE_MS, async () =>
    (await probe(gpu)) > HOPELESS_MS ? null : selfTested(gpu, purpose),
  );
  const timing = passed && (await unlessSlow(gpu, patienceMs, () => paceOf(gpu, trial)));
  return { paces: { wasm: pace, webgpu: timing && timing.pace }, gpu };
}
