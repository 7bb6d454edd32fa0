/** Starts the backend that all tensors then live on, in a browser worker or under Node. */
import { type DeviceError, InputError } from '../support/errors.ts';
import { startWasm } from './wasm/start.ts';
import { describeAdapter, findAdapter } from './webgpu/adapter.ts';

export type BackendName = 'webgpu' | 'wasm';
export type BackendChoice = 'auto' | BackendName;

export interface BackendOptions {
  /** For `wasm`. By default `UNBRAID_THREADS` under Node, and otherwise as many as help. */
  threads?: number;
}

export interface Backend {
  name: BackendName;
  /** In words for the user: the adapter, or the threads and why the GPU is not used. */
  detail: string;
  /**
   * Resolves once all that is queued has been computed. After a GPU error or the loss of a thread
   * this rejects with a DeviceError, as does every read, until `startBackend` is called again.
   */
  caughtUp(): Promise<void>;
  /** Resolves at the first GPU error or the loss of the device; on `wasm`, never. */
  failed: Promise<DeviceError>;
}

export interface GpuBackend extends Backend {
  adapter: GPUAdapter;
  isCompiling(): boolean;
  /** Destroys the device, and fails every wait on it with these words. */
  abandon(why: string): void;
}

function threadsFromEnvironment(): number | undefined {
  const text = globalThis.process?.env?.UNBRAID_THREADS;
  if (!text) return undefined;
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InputError(`UNBRAID_THREADS must be a whole number from 1 up, not "${text}".`);
}

/** Neither checks nor times the GPU: `engine/backend-choice.ts` does both before a run gets it. */
export async function startBackend(
  name: BackendName,
  { threads }: BackendOptions = {},
): Promise<Backend> {
  if (name === 'webgpu') return startGpu();
  const { detail, caughtUp } = await startWasm(threads ?? threadsFromEnvironment());
  return { name, detail, caughtUp, failed: new Promise(() => {}) };
}

export async function startGpu(): Promise<GpuBackend> {
  const found = await findAdapter({ orSoftware: true });
  if ('whyNot' in found) {
    throw new InputError(`WebGPU cannot be used: ${found.whyNot}. Choose the wasm backend.`);
  }
  const { startWebGpu } = await import('./webgpu/start.ts');
  const detail = describeAdapter(found.adapter);
  return { name: 'webgpu', detail, ...found, ...(await startWebGpu(found.adapter)) };
}
