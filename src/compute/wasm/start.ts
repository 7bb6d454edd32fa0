/** Starts the `wasm` backend and makes it the current one. */
import * as tf from '@tensorflow/tfjs';
import { messageOf } from '../../support/errors.ts';
import '../ops/adam/wasm.ts';
import '../ops/adapted-linear/wasm.ts';
import '../ops/attend/wasm.ts';
import '../ops/attention-weights/wasm.ts';
import '../ops/cross-entropy/wasm.ts';
import '../ops/dropout/wasm.ts';
import '../ops/embedding/wasm.ts';
import '../ops/gated-gelu/wasm.ts';
import '../ops/gru/wasm.ts';
import '../ops/layer-norm/wasm.ts';
import '../ops/likely-words/wasm.ts';
import '../ops/linear/wasm.ts';
import '../ops/packed-attention/wasm.ts';
import '../ops/target-log-prob/wasm.ts';
import '../ops/unit-length/wasm.ts';
import { takeShortcuts } from '../shortcuts.ts';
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
  /** Computes all that is queued. It rejects, as does every read, once a thread has been lost. */
  caughtUp(): Promise<void>;
}

interface Started {
  backend: WasmBackend;
  fma: boolean;
  asked: string;
  newPool(): Pool;
}

let current: Started | undefined;
let latestStart: Promise<unknown> = Promise.resolve();

/**
 * May be called again, and tensors outlive a change in the number of threads. They do not outlive a
 * failure, or a change of `variant`, which by default is the best that this platform runs.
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
  const started = await backendFor({ fma: variant.fma ?? true, shared: !obstacle });
  const { backend, fma } = started;
  if (!obstacle && backend.pool.threads !== threads) {
    await changeThreads(started, threads).catch((error: unknown) => {
      obstacle = `another could not start: ${messageOf(error)}`;
    });
  }
  await tf.setBackend('wasm');
  const { pool } = backend;
  const count = pool.threads === 1 ? 'one thread' : `${pool.threads} threads`;
  const detail = `SIMD${fma ? ' with FMA' : ''}, ${count}${obstacle ? ` (${obstacle})` : ''}`;
  return { threads: pool.threads, detail, caughtUp: async () => backend.finish() };
}

/** A new pool has a new queue, so a helper that is slow to stop can take none of its work. */
async function changeThreads({ backend, newPool }: Started, threads: number): Promise<void> {
  let spare = newPool();
  try {
    await spare.startHelpers(threads - 1);
    backend.finish();
    [backend.pool, spare] = [spare, backend.pool];
  } finally {
    spare.close();
  }
}

async function backendFor(variant: Variant): Promise<Started> {
  const asked = JSON.stringify(variant);
  if (current?.asked === asked && !current.backend.pool.failure) return current;
  const { module, fma } = await compileKernels(variant.shared, variant.fma);
  const memory = createMemory(variant.shared);
  const heap = new Heap(memory);
  const newPool = (): Pool => new Pool(module, memory, heap);
  const backend = new WasmBackend(heap, newPool());
  if (current) tf.removeBackend('wasm');
  tf.registerBackend('wasm', () => backend);
  borrowMissingKernels();
  takeShortcuts();
  current = { backend, fma, asked, newPool };
  return current;
}
