/** Finds a WebGPU adapter: the browser's, or under Node one from Dawn (the `webgpu` package). */
import { messageOf } from '../../support/errors.ts';

export type AdapterSearch = { adapter: GPUAdapter } | { whyNot: string };

interface Dawn {
  create(options: string[]): GPU;
  globals: object;
}

/** Where Chromium's software Vulkan driver is usually described. */
const SWIFTSHADER_MANIFESTS = [
  '/usr/lib/chromium',
  '/usr/lib64/chromium-browser',
  '/usr/lib/chromium-browser',
  '/opt/google/chrome',
].map((folder) => `${folder}/vk_swiftshader_icd.json`);

async function ask(gpu: GPU): Promise<AdapterSearch> {
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  return adapter ? { adapter } : { whyNot: 'WebGPU offers no adapter' };
}

/** Makes Node look like a browser with WebGPU, which is what TF.js expects. */
function install(dawn: Dawn): GPU {
  const gpu = dawn.create([]);
  Object.assign(globalThis, dawn.globals);
  if (!globalThis.navigator) Object.assign(globalThis, { navigator: {} });
  Object.defineProperty(navigator, 'gpu', { value: gpu, configurable: true });
  return gpu;
}

async function askDawn(orSoftware: boolean): Promise<AdapterSearch> {
  // Named through a variable, so that no bundler follows it to a native library.
  const name = 'webgpu';
  const dawn: Dawn | null = await import(/* @vite-ignore */ name).catch(() => null);
  if (!dawn) return { whyNot: 'a GPU under Node needs the npm package "webgpu"' };

  const found = await ask(install(dawn));
  if ('adapter' in found || !orSoftware || process.env.VK_ICD_FILENAMES) return found;
  const manifest = SWIFTSHADER_MANIFESTS.find(process.getBuiltinModule('node:fs').existsSync);
  if (!manifest) return found;
  process.env.VK_ICD_FILENAMES = manifest;
  return ask(install(dawn));
}

/** With `orSoftware`, Node falls back on Chromium's SwiftShader where that is installed. */
export async function findAdapter({ orSoftware }: { orSoftware: boolean }): Promise<AdapterSearch> {
  try {
    if (globalThis.navigator?.gpu) return await ask(navigator.gpu);
    if (globalThis.process?.versions?.node) return await askDawn(orSoftware);
    return { whyNot: 'this browser has no WebGPU' };
  } catch (error) {
    return { whyNot: `WebGPU did not start (${messageOf(error)})` };
  }
}

function namesOf({ info }: GPUAdapter): string[] {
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
