/** Starts the `wasm` backend and makes it the current one. */
import * as tf from '@tensorflow/tfjs';
import { messageOf } from '../../support/errors.ts';
import '../ops/adam/wasm.ts';
import '../ops/attend/wasm.ts';
import '../ops/attention-weights/wasm.ts';
import '../ops/cross-entropy/wasm.ts';
import '../ops/dropout/wasm.ts';
import '../ops/embedding/wasm.ts';
import '../ops/gru/wasm.ts';
import '../ops/layer-norm/wasm.ts';
import '../ops/likely-words/wasm.ts';
import '../ops/linear/wasm.ts';
import '../ops/target-log-prob/wasm.ts';
import '../ops/unit-length/wasm.ts';
import { WasmBackend } from './backend.ts';
import { Heap } from './heap.ts';
import { compileKernels, createMemory, obstacleToThreads, usefulThreads } from './platform.ts';
import { Pool } from './pool.ts';
import { borrowMissingKernels } from './stock/borrowed.ts';
import './stock/elementwise.ts';
import './stock/layout.ts';
import './stock/reduce.ts';

export interface Variant {
  fma: boolean;
  shared: boolean;
}

export interface WasmStatus {
  threads: number;
  /** For the user: "SIMD with FMA, 2 threads". */
  detail: string;
}

let current: { backend: WasmBackend; fma: boolean; asked: string } | undefined;
let latestStart: Promise<unknown> = Promise.resolve();

/**
 * May be called again, and tensors outlive a change in the number of threads. They do not outlive a
 * change of `variant`, which by default is the best that this platform runs.
 */
export function startWasm(
  threads = usefulThreads(),
  variant: Partial<Variant> = {},
): Promise<WasmStatus> {
  const status = latestStart.then(() => start(threads, variant));
  latestStart = status.catch(() => {});
  return status;
}

async function start(threads: number, variant: Partial<Variant>): Promise<WasmStatus> {
  let obstacle = variant.shared === false ? 'the memory is not shared' : obstacleToThreads();
  const { backend, fma } = await backendFor({ fma: variant.fma ?? true, shared: !obstacle });
  const { pool } = backend;
  if (!obstacle && pool.threads !== threads) {
    await pool.startHelpers(threads - 1).catch((error: unknown) => {
      obstacle = `another could not start: ${messageOf(error)}`;
    });
  }
  await tf.setBackend('wasm');
  const count = pool.threads === 1 ? 'one thread' : `${pool.threads} threads`;
  const detail = `SIMD${fma ? ' with FMA' : ''}, ${count}${obstacle ? ` (${obstacle})` : ''}`;
  return { threads: pool.threads, detail };
}

async function backendFor(variant: Variant): Promise<{ backend: WasmBackend; fma: boolean }> {
  const asked = JSON.stringify(variant);
  if (current?.asked === asked) return current;
  const { module, fma } = await compileKernels(variant.shared, variant.fma);
  const memory = createMemory(variant.shared);
  const heap = new Heap(memory);
  const backend = new WasmBackend(heap, new Pool(module, memory, heap));
  if (current) tf.removeBackend('wasm');
  tf.registerBackend('wasm', () => backend);
  borrowMissingKernels();
  current = { backend, fma, asked };
  return current;
}
