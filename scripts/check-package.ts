/**
 * Installs the package in an empty folder, as a user would, and tries it: from `npm pack`'s
 * tarball, or with `--git` from this repository's last commit.
 */
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const checkout = join(import.meta.dirname, '..');
const folder = mkdtempSync(join(tmpdir(), 'unbraid-package-'));
const unbraid = join(folder, 'node_modules/.bin/unbraid');
// npm's variables describe the checkout, and would make the inner npm work there.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_registry)/.test(name)),
);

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

try {
  writeFileSync(join(folder, 'package.json'), '{}');
  run('npm', ['install', '--no-audit', '--no-fund', source()]);
  await checkServing();
  checkTraining();
  console.log('The installed package serves the studio and trains.');
} finally {
  rmSync(folder, { recursive: true });
}
