/**
 * WebGPU under Node, through Dawn (the `webgpu` package). Browsers load this file too, so it names
 * Node's modules only in ways that no bundler follows.
 */

interface Dawn {
  create(options: string[]): GPU;
  globals: object;
}

type Source = { gpu: GPU } | { whyNot: string };

/** Linux has one of these if it has a GPU. Without one, Dawn would only print warnings. */
const GPU_DEVICES = ['/dev/dri', '/dev/nvidiactl', '/dev/dxg'];
const CHROMIUM_FOLDERS = [
  '/usr/lib/chromium',
  '/usr/lib/chromium-browser',
  '/usr/lib64/chromium-browser',
  '/opt/google/chrome',
];
const SWIFTSHADER = 'vk_swiftshader_icd.json';
const RTLD_NODELETE = 0x1000;

/** SwiftShader takes seconds to compile that extension's way of zeroing memory. */
const QUICK_SOFTWARE_COMPILES =
  'disable-dawn-features=use_vulkan_zero_initialize_workgroup_memory_extension';

let started: Source | undefined;

function findSwiftShader(): string | undefined {
  const { existsSync, readdirSync, realpathSync } = process.getBuiltinModule('node:fs');
  const { UNBRAID_BROWSER, CHROME_PATH, CHROME_BIN } = process.env;
  const named = [UNBRAID_BROWSER, CHROME_PATH, CHROME_BIN].flatMap((program) =>
    program && existsSync(program) ? realpathSync(program).replace(/\/[^/]*$/, '') : [],
  );
  const downloads =
    process.env.PLAYWRIGHT_BROWSERS_PATH ?? `${process.env.HOME}/.cache/ms-playwright`;
  const installed = [...named, ...CHROMIUM_FOLDERS]
    .map((folder) => `${folder}/${SWIFTSHADER}`)
    .find(existsSync);
  if (installed || !existsSync(downloads)) return installed;
  const files = readdirSync(downloads, { recursive: true, encoding: 'utf8' });
  return files.map((file) => `${downloads}/${file}`).find((file) => file.endsWith(SWIFTSHADER));
}

/** Dawn asks for Vulkan by name alone, and so finds Chromium's copy once it is in the process. */
function preload(library: string): void {
  const { RTLD_NOW } = process.getBuiltinModule('node:os').constants.dlopen;
  try {
    process.dlopen({ exports: {} }, library, RTLD_NOW | RTLD_NODELETE);
  } catch {
    // Node objects that it is no add-on, and it stays loaded.
  }
}

function borrowSwiftShader(): boolean {
  const manifest = findSwiftShader();
  if (!manifest) return false;
  process.env.VK_ICD_FILENAMES = manifest;
  // Without one, the search for a display prints an error.
  process.env.XDG_RUNTIME_DIR ??= process.getBuiltinModule('node:os').tmpdir();
  preload(manifest.replace(SWIFTSHADER, 'libvulkan.so.1'));
  return true;
}

/** With `orSoftware`, a Linux machine without a usable GPU borrows Chromium's software one. */
export async function startDawn(orSoftware: boolean): Promise<Source> {
  if (started) return started;
  const { existsSync } = process.getBuiltinModule('node:fs');
  const mayBorrow = process.platform === 'linux' && !process.env.VK_ICD_FILENAMES;
  const mayHaveGpu = !mayBorrow || GPU_DEVICES.some(existsSync);
  const lacking = { whyNot: 'this machine has no GPU' };
  if (!mayHaveGpu && !orSoftware) return lacking;

  const name = 'webgpu';
  const dawn: Dawn | null = await import(/* @vite-ignore */ name).catch(() => null);
  if (!dawn) return { whyNot: 'a GPU under Node needs the npm package "webgpu"' };
  let gpu = mayHaveGpu ? dawn.create([]) : null;
  // A virtual machine may have a display device that Vulkan cannot drive.
  if (mayBorrow && !(await gpu?.requestAdapter())) {
    gpu = orSoftware && borrowSwiftShader() ? dawn.create([QUICK_SOFTWARE_COMPILES]) : null;
  }
  if (!gpu) return lacking;

  // TF.js expects a browser's globals.
  const { navigator = { userAgent: 'Node.js' } } = globalThis;
  Object.assign(globalThis, dawn.globals, globalThis.navigator ? {} : { navigator });
  Object.defineProperty(navigator, 'gpu', { value: gpu, configurable: true });
  return (started = { gpu });
}
