/** Finds a WebGPU adapter: the browser's, or under Node one from Dawn (the `webgpu` package). */
import { within } from '../../support/deadline.ts';
import { DeviceError, messageOf } from '../../support/errors.ts';
import { startDawn } from './dawn.ts';

export type AdapterSearch = { adapter: GPUAdapter } | { whyNot: string };

/** Drivers reset a GPU that is busy for 2 s, so one that is silent for this long has hung. */
export const PATIENCE_MS = 20_000;

export function inTime<T>(request: Promise<T>): Promise<T> {
  const late = (): Error =>
    new DeviceError(`the GPU did not answer in ${PATIENCE_MS / 1000} seconds`);
  return within(PATIENCE_MS, request, late);
}

/** With `orSoftware`, Node falls back on Chromium's SwiftShader where that is installed. */
export async function findAdapter({ orSoftware }: { orSoftware: boolean }): Promise<AdapterSearch> {
  try {
    const source = globalThis.process?.versions?.node
      ? await startDawn(orSoftware)
      : { gpu: navigator.gpu };
    if ('whyNot' in source) return source;
    if (!source.gpu) return { whyNot: 'this browser has no WebGPU' };
    const adapter = await inTime(
      source.gpu.requestAdapter({ powerPreference: 'high-performance' }),
    );
    return adapter ? { adapter } : { whyNot: 'WebGPU offers no adapter' };
  } catch (error) {
    return { whyNot: `WebGPU did not start (${messageOf(error)})` };
  }
}

export function namesOf({ info }: GPUAdapter): string[] {
  return [info.vendor, info.architecture, info.device, info.description];
}

/** A processor dressed as a GPU, which is many times slower than the `wasm` backend. */
export function isSoftware(adapter: GPUAdapter): boolean {
  const software = /swiftshader|llvmpipe|lavapipe|basic render|\bwarp\b/i;
  return adapter.info.isFallbackAdapter || software.test(namesOf(adapter).join(' '));
}

export function describeAdapter(adapter: GPUAdapter): string {
  // Browsers keep the last two to themselves.
  const [vendor, architecture, device] = namesOf(adapter);
  const name = device || `${vendor} ${architecture}`.trim() || 'unnamed adapter';
  return isSoftware(adapter) ? `${name} (software)` : name;
}
