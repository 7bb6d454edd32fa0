// Brings a checkout to a runnable state: dependencies, then whatever is generated from them.
// With the argument `build` it also builds, if anything has changed since the last build.
// Plain JavaScript, since it runs before anything is installed. It prints only to standard error.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(join(dirname(fileURLToPath(import.meta.url)), '..'));

const STAMPS = 'node_modules/.cache/unbraid';

function filesUnder(folder, ending = '') {
  return readdirSync(folder, { recursive: true })
    .map((file) => join(folder, file))
    .filter((file) => file.endsWith(ending) && statSync(file).isFile())
    .toSorted();
}

/** Runs `command` unless `output` exists and was made from these very inputs. */
function make({ name, inputs, output, command: [program, ...args] }) {
  const hash = createHash('sha256');
  for (const file of inputs) hash.update(readFileSync(file));
  const digest = hash.digest('hex');
  const stamp = join(STAMPS, name);
  if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;

  console.error(`Setting up ${name}...`);
  // npm is a batch file on Windows, which only a shell can run.
  const shell = program === 'npm' && process.platform === 'win32';
  if (spawnSync(program, args, { stdio: ['ignore', 2, 2], shell }).status !== 0) {
    console.error(`Could not set up ${name}.`);
    process.exit(1);
  }
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(stamp, digest);
}

const script = (file) => [process.execPath, '--import', 'tsx', file];

make({
  name: 'dependencies',
  inputs: ['package-lock.json'],
  output: 'node_modules/tsx',
  command: ['npm', 'install', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'],
});
make({
  name: 'corpus',
  inputs: ['scripts/build-corpus.ts'],
  output: 'src/generated/bible.json',
  command: script('scripts/build-corpus.ts'),
});
make({
  name: 'kernels',
  inputs: ['scripts/build-kernels.ts', ...filesUnder('src/compute', '.as.ts')],
  output: 'src/generated/kernels.ts',
  command: script('scripts/build-kernels.ts'),
});
if (process.argv.includes('build')) {
  make({
    name: 'build',
    inputs: [
      ...['package.json', 'package-lock.json', 'index.html', 'vite.config.ts', 'scripts/build.ts'],
      ...['src', 'workers', 'public'].flatMap((folder) => filesUnder(folder)),
    ],
    output: 'dist/cli/main.js',
    command: script('scripts/build.ts'),
  });
}
