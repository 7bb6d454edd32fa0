/** Serves the benchmark's workers, the peers' files and hub models on loopback. */
import { build } from 'esbuild';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, extname } from 'node:path';
import { nodeResources } from '../../src/storage/node/resources.ts';
import { ISOLATION_HEADERS } from '../../src/support/security-policy.ts';
import { messageOf } from '../../src/support/errors.ts';
import { ONNX_T5 } from '../names.ts';

/** It brings half a gigabyte of ONNX runtimes, so it is installed only when it is to run. */
const TRANSFORMERS = { name: '@huggingface/transformers', version: '4.3.2' };
const PEERS = 'node_modules/.cache/unbraid/peers';
const FOLDERS: Record<string, string> = {
  packages: 'node_modules',
  peers: `${PEERS}/node_modules`,
};
const TYPES: Record<string, string> = { '': 'text/html', '.wasm': 'application/wasm' };

export function installTransformers(): void {
  const { name, version } = TRANSFORMERS;
  if (existsSync(`${FOLDERS.peers}/${name}`)) return;
  const flags = ['--prefix', PEERS, '--ignore-scripts', '--no-audit', '--no-fund'];
  const { status } = spawnSync('npm', ['install', ...flags, `${name}@${version}`], {
    stdio: ['ignore', 2, 2],
    shell: process.platform === 'win32',
  });
  if (status !== 0) throw new Error(`Could not install ${name}.`);
}

async function bundleWorkers(): Promise<Map<string, Uint8Array>> {
  const { outputFiles } = await build({
    entryPoints: { lane: 'bench/hosts/worker.ts' },
    bundle: true,
    format: 'esm',
    outdir: 'workers',
    write: false,
    logLevel: 'error',
  });
  return new Map(outputFiles.map(({ path, contents }) => [basename(path, '.js'), contents]));
}

export async function serveSite(): Promise<{ url: string; close(): void }> {
  const workers = await bundleWorkers();
  const contentsOf = async (path: string): Promise<Uint8Array | string | null | undefined> => {
    const [, top, ...rest] = path.split('/');
    if (top === '') return '<!doctype html><title>Benchmark</title>';
    if (top === 'workers') return workers.get(basename(path, '.ts'));
    if (top === 'hub') {
      const [model, file] = [rest.slice(0, 2).join('/'), rest.slice(2).join('/')];
      const folder = model === ONNX_T5 && process.env.UNBRAID_ONNX_T5;
      return nodeResources().modelFile(folder || model, file);
    }
    return Object.hasOwn(FOLDERS, top) ? readFile([FOLDERS[top], ...rest].join('/')) : null;
  };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url!, 'http://localhost');
    const type = TYPES[extname(pathname)] ?? 'text/javascript';
    try {
      const contents = await contentsOf(pathname);
      response.writeHead(contents ? 200 : 404, { ...ISOLATION_HEADERS, 'Content-Type': type });
      response.end(contents);
    } catch (error) {
      response.writeHead(500).end(messageOf(error));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}/`, close: () => void server.close() };
}
