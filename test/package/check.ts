/**
 * Installs the package in an empty folder, as a user would, and tries it: from `npm pack`'s
 * tarball, or with `--git` from this repository's last commit.
 */
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { build } from 'vite';
import { CHROMIUM_FLAGS, findChromium } from '../../scripts/browser.js';
import { serveSite } from '../../src/support/node/static-server.ts';
import { PAGE, PAIRS_CSV, PRINTED, SCRIPT } from '../support/manual.ts';

const checkout = join(import.meta.dirname, '../..');
const folder = mkdtempSync(join(tmpdir(), 'unbraid-package-'));
const unbraid = join(folder, 'node_modules/.bin/unbraid');
// npm's variables describe the checkout, and would make the inner npm work there.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_registry)/.test(name)),
);

const write = (file, text) => writeFileSync(join(folder, file), text);

function run(program: string, args: string[], { cwd = folder, input = '' } = {}): string {
  const stdio = ['pipe', 'pipe', 'inherit'] as const;
  return execFileSync(program, args, { cwd, input, env, stdio: [...stdio], encoding: 'utf8' });
}

function source(): string {
  if (process.argv.includes('--git')) return `git+${pathToFileURL(checkout).href}`;
  const name = run('npm', ['pack', '--silent', '--pack-destination', folder], { cwd: checkout });
  return join(folder, name.trim());
}

async function checkServing(): Promise<void> {
  const server = spawn(unbraid, ['--port', '0'], { cwd: folder, stdio: ['ignore', 'pipe', 2] });
  try {
    const [output] = await Promise.race([once(server.stdout!, 'data'), once(server, 'exit')]);
    const [url] = /http\S+/.exec(String(output)) ?? assert.fail('unbraid printed no address.');
    const page = await (await fetch(url)).text();
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(page) ?? assert.fail('No script.');
    for (const file of [script, 'offline.js', 'example.unbraid']) {
      assert.equal((await fetch(new URL(file, url), { method: 'HEAD' })).status, 200, file);
    }
  } finally {
    server.kill();
  }
}

function checkTraining(): void {
  run(unbraid, ['train', '--out', 'run.unbraid', '--steps', '3', '--threads', '2']);
  const input = 'You shall not go.\n';
  const { content } = JSON.parse(run(unbraid, ['encode', 'run.unbraid'], { input }));
  assert.ok(content.length > 0 && content.every(Number.isFinite));
  assert.match(run(unbraid, ['rewrite', 'run.unbraid', '--to', 'early'], { input }), /^.+\n$/);
}

function checkLicences(): void {
  const read = (file) => readFileSync(join(folder, 'node_modules/unbraid', file), 'utf8');
  assert.match(read('LICENSE'), /^MIT License/);
  for (const part of ['@tensorflow/tfjs-core', 'plotly.js', 'commander', 'SIL OPEN FONT LICENSE']) {
    assert.ok(read('dist/THIRD-PARTY-NOTICES.txt').includes(part), part);
  }
}

/** The manual's examples are the user's script. The folder has no types but ours, not even Node's. */
function checkLibrary(): void {
  const slip = `// @ts-expect-error\nexport const slip = () => train({ settings: { sede: 5 } });`;
  write('pairs.csv', PAIRS_CSV);
  write('script.mts', `${SCRIPT}\n${slip}`);
  const flags = '--strict --module nodenext --target es2023 script.mts'.split(' ');
  run(process.execPath, [join(checkout, 'node_modules/typescript/bin/tsc'), ...flags]);
  assert.equal(run(process.execPath, ['script.mjs']), PRINTED);
}

const IN_A_WORKER = `
  import { readCorpus, train } from './node_modules/unbraid/dist/browser/index.js';
  const corpus = await readCorpus([new File([await (await fetch('pairs.csv')).blob()], 'pairs.csv')]);
  const run = await train({ corpus, steps: 5, frames: 1, threads: 2 });
  postMessage(\`Step \${run.step}: \${await run.rewrite(['So a dog finds bread.'], { to: 'grand' })}\`);`;

/** The manual's page as it is and through a bundler, and a corpus from a File in a worker. */
async function checkPages(): Promise<void> {
  write('plain.html', PAGE);
  write('index.html', PAGE.replace(/'[^']*index.js'/, "'unbraid'"));
  await build({ root: folder, base: './', configFile: false, logLevel: 'error' });
  write('worker.js', IN_A_WORKER);
  write(
    'worker.html',
    `<output></output><script>
    new Worker('worker.js', { type: 'module' }).onmessage = ({ data }) => (document.querySelector('output').textContent = data);
  </script>`,
  );

  const server = await serveSite({ folder, port: 0 });
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  try {
    for (const path of ['plain.html', 'dist/index.html', 'worker.html']) {
      const page = await browser.newPage({ bypassCSP: true });
      page.on('pageerror', console.error);
      await page.goto(`http://localhost:${server.address().port}/${path}`);
      await page.getByText(/^Step 5: ./).waitFor({ timeout: 120_000 });
    }
  } finally {
    await browser.close();
    server.close();
  }
}

try {
  write('package.json', '{}');
  run('npm', ['install', '--no-audit', '--no-fund', source()]);
  await checkServing();
  checkTraining();
  checkLicences();
  checkLibrary();
  await checkPages();
  console.log('The installed package serves the studio, and trains as a command and as a library.');
} finally {
  rmSync(folder, { recursive: true });
}
