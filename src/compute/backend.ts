/** Starts the backend that all tensors then live on, in a browser worker or under Node. */
import { type DeviceError, InputError, messageOf } from '../support/errors.ts';
import { startWasm } from './wasm/start.ts';
import { describeAdapter, findAdapter, isSoftware } from './webgpu/adapter.ts';

export type BackendChoice = 'auto' | 'webgpu' | 'wasm';

export interface BackendOptions {
  /** For `wasm`. By default `UNBRAID_THREADS` under Node, and otherwise as many as help. */
  threads?: number;
}

export interface Backend {
  name: 'webgpu' | 'wasm';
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

function threadsFromEnvironment(): number | undefined {
  const text = globalThis.process?.env?.UNBRAID_THREADS;
  if (!text) return undefined;
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InputError(`UNBRAID_THREADS must be a whole number from 1 up, not "${text}".`);
}

async function onProcessor({ threads }: BackendOptions, why?: string): Promise<Backend> {
  const { detail, caughtUp } = await startWasm(threads ?? threadsFromEnvironment());
  return {
    name: 'wasm',
    detail: why ? `${detail}; ${why}` : detail,
    caughtUp,
    failed: new Promise(() => {}),
  };
}

async function onAdapter(adapter: GPUAdapter): Promise<Backend> {
  const { startWebGpu } = await import('./webgpu/start.ts');
  return { name: 'webgpu', detail: describeAdapter(adapter), ...(await startWebGpu(adapter)) };
}

/** `auto` is WebGPU on a real GPU, and `wasm` wherever that fails or would be slower. */
export async function startBackend(
  choice: BackendChoice,
  options: BackendOptions = {},
): Promise<Backend> {
  if (choice === 'wasm') return onProcessor(options);

  const found = await findAdapter({ orSoftware: choice === 'webgpu' });
  if (choice === 'webgpu') {
    if ('adapter' in found) return onAdapter(found.adapter);
    throw new InputError(`WebGPU cannot be used: ${found.whyNot}. Choose the wasm backend.`);
  }
  if ('whyNot' in found) return onProcessor(options, found.whyNot);
  if (isSoftware(found.adapter)) return onProcessor(options, 'WebGPU has only a software adapter');
  try {
    return await onAdapter(found.adapter);
  } catch (error) {
    return onProcessor(options, `the GPU did not start (${messageOf(error)})`);
  }
}
