// Finds the Chromium that tests drive. Run as a script, it installs one if there is none.
import { chromium } from '@playwright/test';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

/** Chromium reads only the last such list, so this one repeats what matters of Playwright's. */
const UNWANTED_FEATURES = [
  'AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying',
  'OptimizationHints,PaintHolding,PreconnectToSearch,SuppressFullscreenFromUnfocusedView',
  // The address bar of each new window would take a second of processor time.
  'InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup',
];

export const CHROMIUM_FLAGS = [
  `--disable-features=${UNWANTED_FEATURES}`,
  '--enable-unsafe-webgpu',
  // The same adapter on every machine. Without the second flag, a shader takes it seconds to compile.
  '--use-webgpu-adapter=swiftshader',
  '--disable-dawn-features=use_vulkan_zero_initialize_workgroup_memory_extension',
  // On that adapter, drawing the page would cost more than training does.
  '--disable-gpu-rasterization',
  '--disable-gpu-compositing',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
  '--disable-quic',
];

export function findOnPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const ending = process.platform === 'win32' ? '.exe' : '';
  return names.flatMap((name) => folders.map((at) => join(at, name + ending))).find(existsSync);
}

/** Always a full browser, since Playwright's headless shell has no WebGPU. */
export function findChromium() {
  const setting = process.env.UNBRAID_BROWSER || process.env.CHROME_PATH || process.env.CHROME_BIN;
  return setting || findOnPath(NAMES) || [chromium.executablePath()].find(existsSync);
}

function run(program, ...args) {
  return spawnSync(program, args, { stdio: ['ignore', 2, 2] }).status === 0;
}

function install() {
  // A bare Debian container lacks the libraries that a downloaded browser needs.
  const debian =
    existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));
  if (debian && process.getuid?.() === 0) {
    if (run('apt-get', 'update') && run('apt-get', 'install', '--yes', 'chromium')) return;
  }
  const playwright = fileURLToPath(import.meta.resolve('@playwright/test/cli'));
  run(process.execPath, playwright, 'install', '--no-shell', 'chromium');
}

if (process.argv[1] === fileURLToPath(import.meta.url) && !findChromium()) {
  console.error('Setting up a browser...');
  install();
  if (!findChromium()) {
    console.error('Could not install Chromium. Put it on PATH, or give it in UNBRAID_BROWSER.');
    process.exit(1);
  }
}
