/** Times both backends on real steps of a method, and remembers how that came out on this machine. */
import { z } from 'zod';
import type { Backend, GpuBackend } from '../compute/backend.ts';
import type { Corpus } from '../corpus/corpus.ts';
import type { Settings } from '../methods/settings.ts';
import type { Resources } from '../models/model.ts';
import { whileAwake } from '../support/deadline.ts';
import { estimateSeconds } from './estimate.ts';
import { memoOf, type Memo } from './memo.ts';

/** The work that backends are timed on. */
export interface Trial {
  settings: Settings;
  corpus: Corpus;
  resources: Resources;
}

/** Milliseconds a step. A GPU that was too slow to wait for has null. */
const pacesSchema = z.object({ wasm: z.number(), webgpu: z.number().nullable() });
export type Paces = z.infer<typeof pacesSchema>;

/** Shaders are compiled once and then cached, so that time has a limit of its own. */
const MOST_COMPILING_MS = 15_000;

export const gpuWins = ({ wasm, webgpu }: Paces): boolean => webgpu !== null && webgpu < wasm;

export const describePace = (ms: number): string => `${Number(ms.toPrecision(2))} ms`;

export function describePaces({ wasm, webgpu }: Paces): string {
  return webgpu === null
    ? `a step takes ${describePace(wasm)} on the processor, and the GPU was too slow to wait for`
    : `a step takes ${describePace(webgpu)} on the GPU and ${describePace(wasm)} on the processor`;
}

/** `backend` must be the current one. `patienceMs` is ample for any backend that is faster. */
export async function paceOf(
  backend: Backend,
  { settings, corpus, resources }: Trial,
): Promise<{ pace: number; patienceMs: number }> {
  const start = performance.now();
  const seconds = await estimateSeconds(settings, corpus, { backend, resources });
  const patienceMs = 2000 + 1.5 * (performance.now() - start);
  return { pace: (1000 * seconds) / settings.steps, patienceMs };
}

/** Null, with the GPU abandoned, if its work takes longer than `patienceMs`. */
export async function unlessSlow<T>(
  gpu: GpuBackend,
  patienceMs: number,
  work: () => Promise<T>,
): Promise<T | null> {
  const left = { working: patienceMs, compiling: MOST_COMPILING_MS };
  let isSlow = false;
  const stop = whileAwake((passed) => {
    if ((left[gpu.isCompiling() ? 'compiling' : 'working'] -= passed) > 0) return;
    isSlow = true;
    gpu.abandon('The GPU was too slow');
  });
  try {
    const result = await work();
    return isSlow ? null : result;
  } catch (error) {
    if (isSlow) return null;
    throw error;
  } finally {
    stop();
  }
}

/** Another adapter or number of threads may have another winner. */
export function knownPaces(method: string, adapter: string[], processor: Backend): Memo<Paces> {
  return memoOf([method, adapter, processor.detail], pacesSchema);
}

/** The self-test is quick, so a GPU may pass it that fails the doctor's whole set of checks. */
export function failedChecks(adapter: string[]): Memo<boolean> {
  return memoOf(['failed checks', adapter], z.boolean());
}
