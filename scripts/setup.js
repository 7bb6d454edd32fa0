// Brings a checkout to a runnable state: dependencies, then whatever is generated from them.
// With the argument `build` it also builds, if anything has changed since the last build.
// Plain JavaScript, since it runs before anything is installed. It prints only to standard error.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const STAMPS = 'node_modules/.cache/unbraid';
const LOCK = '.setup.lock';

const script = (file) => [process.execPath, '--import', 'tsx', file];

/** In order. Each is made again when its inputs change or its output is missing. */
function products() {
  return [
    {
      name: 'dependencies',
      inputs: ['package-lock.json'],
      output: 'node_modules/tsx',
      command: [
        ...['npm', 'install', '--include=dev', '--ignore-scripts', '--no-save', '--no-audit'],
        // An outer npm, such as `npm pack --dry-run`, hands its own flags down.
        ...['--no-fund', '--no-global', '--no-dry-run', '--prefix=.', '--loglevel=error'],
      ],
    },
    {
      name: 'corpus',
      inputs: ['scripts/build-corpus.ts'],
      output: 'src/generated/bible.json',
      command: script('scripts/build-corpus.ts'),
    },
    {
      name: 'kernels',
      inputs: ['scripts/build-kernels.ts', ...filesUnder('src/compute', '.as.ts')],
      output: 'src/generated/kernels.ts',
      command: script('scripts/build-kernels.ts'),
    },
    {
      name: 'analysis',
      inputs: ['scripts/build-analysis.ts', ...filesUnder('src/math', '.as.ts')],
      output: 'src/generated/analysis.ts',
      command: script('scripts/build-analysis.ts'),
    },
    {
      name: 'python',
      inputs: ['scripts/build-python.ts', ...filesUnder('src', '.py')],
      output: 'src/generated/python.json',
      command: script('scripts/build-python.ts'),
    },
    {
      name: 'exhibit',
      inputs: [
        ...['scripts/build-exhibit.ts', 'package-lock.json'],
        ...filesUnder('src').filter((file) => !/generated|\.pyc?$/.test(file)),
      ],
      output: 'src/generated/exhibit.json',
      command: script('scripts/build-exhibit.ts'),
    },
  ];
}

function site() {
  return {
    name: 'build',
    inputs: [
      ...['package.json', 'package-lock.json', 'index.html', 'vite.config.ts'],
      ...['guided.json', 'figures.json', '.recording'].flatMap((ending) =>
        filesUnder('docs/results', ending),
      ),
      ...['src', 'workers', 'public', 'scripts'].flatMap((folder) => filesUnder(folder)),
    ],
    output: 'dist/cli/main.js',
    command: script('scripts/build.ts'),
  };
}

function filesUnder(folder, ending = '') {
  return fs
    .readdirSync(folder, { recursive: true })
    .map((file) => join(folder, file))
    .filter((file) => file.endsWith(ending) && fs.statSync(file).isFile())
    .toSorted();
}

function textOf(file) {
  return fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

async function make({ name, inputs, output, command: [program, ...args] }) {
  const hash = createHash('sha256');
  for (const file of inputs) hash.update(fs.readFileSync(file));
  const digest = hash.digest('hex');
  const stamp = join(STAMPS, name);
  const isFresh = () => fs.existsSync(output) && textOf(stamp) === digest;
  if (isFresh()) return;

  await alone(() => {
    if (isFresh()) return;
    console.error(`Setting up ${name}...`);
    fs.rmSync(stamp, { force: true });
    // npm is a batch file on Windows, which only a shell can run.
    const shell = program === 'npm' && process.platform === 'win32';
    if (spawnSync(program, args, { stdio: ['ignore', 2, 2], shell }).status !== 0) return;
    fs.mkdirSync(STAMPS, { recursive: true });
    fs.writeFileSync(stamp, digest);
  });
  if (!isFresh()) fail(`Could not set up ${name}.`);
}

/** The commands of a pipeline start together, and only one of them may install. */
async function alone(job) {
  for (;;) {
    try {
      fs.writeFileSync(LOCK, String(process.pid), { flag: 'wx' });
      break;
    } catch (error) {
      if (error.code !== 'EEXIST') throw error;
      await setTimeout(200);
      if (!isRunning(Number(textOf(LOCK)))) fs.rmSync(LOCK, { force: true });
    }
  }
  try {
    job();
  } finally {
    fs.rmSync(LOCK, { force: true });
  }
}

function isRunning(pid) {
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Leaves the process in the checkout's folder. */
export async function setUp({ build }) {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    fail(`Unbraid needs Node 20.19 or later, and this is ${process.versions.node}.`);
  }
  process.chdir(ROOT);
  for (const product of products()) await make(product);
  if (build) await make(site());
}

if (fs.realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  await setUp({ build: process.argv[2] === 'build' });
}
