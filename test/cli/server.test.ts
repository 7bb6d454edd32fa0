import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serveSite } from '../../src/support/node/static-server.ts';
import { IS_WINDOWS } from '../support/posix.ts';

const root = mkdtempSync(join(tmpdir(), 'unbraid-'));
const folder = join(root, 'site');
let server;

beforeAll(async () => {
  mkdirSync(join(folder, 'assets'), { recursive: true });
  writeFileSync(join(folder, 'index.html'), 'home');
  writeFileSync(join(folder, 'assets/a.js'), 'script');
  writeFileSync(join(root, 'outside.txt'), 'outside');
  // Windows lets anyone link a folder, as a junction, but only an administrator a file.
  symlinkSync(root, join(folder, 'up'), 'junction');
  server = await serveSite({ folder, port: 0 });
});

afterAll(() => {
  server.close();
  rmSync(root, { recursive: true });
});

/** `fetch` would tidy the path before sending it. */
async function get(path, options = {}) {
  const { address: host, port } = server.address();
  const response = await new Promise((resolve, reject) =>
    request({ host, port, path, agent: false, ...options }, resolve)
      .on('error', reject)
      .end(),
  );
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test('listens on loopback alone, and isolates the page so that it may use threads', async () => {
  expect(server.address().address).toBe('127.0.0.1');
  expect(await get('/?from=mail')).toMatchObject({
    body: 'home',
    headers: {
      'cross-origin-opener-policy': 'same-origin',
      'cross-origin-embedder-policy': 'require-corp',
    },
  });
  expect((await get('/assets/a.js')).headers['content-type']).toContain('text/javascript');
});

test.each([
  '/../outside.txt',
  '/assets/../../outside.txt',
  '/%2e%2e/outside.txt',
  '/..%2foutside.txt',
  '/..\\outside.txt',
  `/${root}/outside.txt`,
  '/up/outside.txt',
  '/assets',
  '/%',
  '/index.html%00',
])('serves nothing for %s', async (path) => {
  expect((await get(path)).status).toBe(404);
});

test('serves nothing for a link to a file outside', async ({ skip }) => {
  skip(IS_WINDOWS, 'Windows lets only an administrator link a file.');
  symlinkSync(join(root, 'outside.txt'), join(folder, 'link.txt'));
  expect((await get('/link.txt')).status).toBe(404);
});

test('answers only to a local name, and only to reading', async () => {
  expect((await get('/', { headers: { host: 'localhost.example' } })).status).toBe(403);
  expect((await get('/', { method: 'PUT' })).status).toBe(405);
});

test('says when the port is taken or the site is not built', async () => {
  const { port } = server.address();
  await expect(serveSite({ folder, port })).rejects.toThrow(`Port ${port} is in use`);
  await expect(serveSite({ folder: join(root, 'none'), port: 0 })).rejects.toThrow('not built');
});
