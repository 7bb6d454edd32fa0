/** What this browser or Node offers: fused multiply-add, shared memory and cores. */
import { WITH_FMA, WITHOUT_FMA } from '../../generated/kernels.ts';
import { InputError } from '../../support/errors.ts';

interface NodeModules {
  'node:os': typeof import('node:os');
  'node:v8': typeof import('node:v8');
  'node:worker_threads': typeof import('node:worker_threads');
}

/** Past this, our matrices are too small to gain from more threads. */
const MOST_THREADS = 8;
const MOST_PAGES = 65_536;

/** A module of Node's own, in a way that bundlers leave alone. Undefined in a browser. */
export function nodeModule<Name extends keyof NodeModules>(
  name: Name,
): NodeModules[Name] | undefined {
  return globalThis.process?.getBuiltinModule?.(name) as NodeModules[Name] | undefined;
}

export function usefulThreads(): number {
  const cores = nodeModule('node:os')?.availableParallelism() ?? navigator.hardwareConcurrency;
  return Math.min(cores || 1, MOST_THREADS);
}

/** No engine names its processor, but only x86 sets the sign of a NaN that it makes. */
export function isX86(): boolean {
  const value = Float32Array.of(Infinity);
  value[0] -= value[0];
  return new Int32Array(value.buffer)[0] < 0;
}

/** Why there can be only one thread here, if that is so. */
export function obstacleToThreads(): string | undefined {
  if (nodeModule('node:worker_threads')) return undefined;
  if (!globalThis.crossOriginIsolated) return 'the page is not cross-origin isolated';
  // WebKitGTK can be isolated and still lack it.
  if (!globalThis.SharedArrayBuffer) return 'this browser has no shared memory';
  if ('document' in globalThis) return "a page's own thread may not wait for others";
  return undefined;
}

/** As large a memory as may be had: phones refuse to set 4 GiB of addresses aside. */
export function createMemory(shared: boolean, maximum = MOST_PAGES): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: 1, maximum, shared });
  } catch (error) {
    if (!(error instanceof RangeError) || maximum <= MOST_PAGES / 16) throw error;
    return createMemory(shared, maximum / 2);
  }
}

/** The kernels use no atomics, so the shared variant differs in one flag of its memory import. */
function decode(base64: string, shared: boolean): Uint8Array<ArrayBuffer> {
  const IMPORT = '\x03env\x06memory\x02';
  const text = atob(base64);
  const bytes = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
  if (shared) bytes[text.indexOf(IMPORT) + IMPORT.length] |= 2;
  return bytes;
}

/** Compiles the kernels, with fused multiply-add if it is wanted and the engine has relaxed SIMD. */
export async function compileKernels(
  shared: boolean,
  wantFma: boolean,
): Promise<{ module: WebAssembly.Module; fma: boolean }> {
  if (wantFma) {
    const bytes = decode(WITH_FMA, shared);
    // Node 20 has it behind a flag, which later versions no longer know.
    if (!WebAssembly.validate(bytes))
      nodeModule('node:v8')?.setFlagsFromString('--experimental-wasm-relaxed-simd');
    if (WebAssembly.validate(bytes)) return { module: await WebAssembly.compile(bytes), fma: true };
  }
  const bytes = decode(WITHOUT_FMA, shared);
  if (!WebAssembly.validate(bytes)) {
    throw new InputError(
      'This browser lacks WebAssembly SIMD, which training needs. Please update it.',
    );
  }
  return { module: await WebAssembly.compile(bytes), fma: false };
}
