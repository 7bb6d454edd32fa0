/** Bad replies, caches that once kept them, proxies, and models that change under a run. */
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { startBackend } from '../../src/compute/backend.ts';
import { Learner } from '../../src/engine/learner.ts';
import { resolveSettings } from '../../src/methods/presets.ts';
import { loadPretrained } from '../../src/models/pretrained/load.ts';
import { browserResources } from '../../src/storage/browser-resources.ts';
import { PUBLIC_HUB } from '../../src/storage/hub.ts';
import { nodeResources } from '../../src/storage/node/resources.ts';
import { COMMIT, startMockHub, startProxy } from '../support/mock-hub.ts';
import { toyCorpus } from '../support/toy-corpus.ts';
import { filesOf, resourcesOf, TINY_BERT } from './support.ts';

const CASED = Buffer.from('{"do_lower_case": false}');
const FILES = { ...filesOf(TINY_BERT), 'tokenizer_config.json': CASED };
const LOGIN = '<!DOCTYPE html><title>Guest wifi</title>';
const half = (file) => FILES[file].subarray(0, FILES[file].length >> 1);
let hub, home, pageCache;

PUBLIC_HUB.retrySeconds = [0, 0];

beforeAll(() => startBackend('wasm'));
beforeEach(async () => {
  hub = await startMockHub(FILES);
  home = mkdtempSync(join(tmpdir(), 'unbraid-hub-'));
  pageCache = new Map();
  const cache = {
    match: async (url) => pageCache.get(url)?.clone(),
    put: async (url, response) => void pageCache.set(url, response),
  };
  vi.stubGlobal('caches', { open: async () => cache });
});
afterEach(() => {
  hub.close();
  rmSync(home, { recursive: true, force: true });
});

const inNode = (more) =>
  nodeResources({ HF_ENDPOINT: hub.endpoint, HF_HOME: home, XDG_CACHE_HOME: home, ...more });
const inCache = (...parts) => join(home, 'hub/models--owner--model', ...parts);

/** `poison` caches these bytes, or for null a 404, as release 1.0.0 would. */
const HOSTS = {
  'the command line': {
    resources: inNode,
    empty: () => rmSync(home, { recursive: true }),
    poison(file, bytes) {
      rmSync(inCache('snapshots', COMMIT, file));
      const path = inCache(bytes ? 'snapshots' : '.no_exist', COMMIT, file);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, bytes ?? '');
    },
  },
  'the page': {
    resources: () => browserResources(async () => null, { ...PUBLIC_HUB, endpoint: hub.endpoint }),
    empty: () => pageCache.clear(),
    poison(file, bytes) {
      const url = `${hub.endpoint}/owner/model/resolve/main/${file}`;
      pageCache.set(url, new Response(bytes, { status: bytes ? 200 : 404 }));
    },
  },
};

const corpus = toyCorpus({ groups: 40 });
function open(resources, checkpoint = null, encoder = 'owner/model') {
  const settings = resolveSettings(corpus, 'pretrained-head', { encoder, batchSize: 16 });
  return Learner.open({ settings, styles: corpus.styles, corpus, resources, checkpoint });
}
const vectorsOf = (run) => run.model.encode(['The king sees the dog.', 'a b c']);

const lines = String(FILES['vocab.txt']).trimEnd().split('\n');
const config = JSON.parse(FILES['config.json']);
const CHANGES = {
  'vocab.txt': Buffer.from([...lines.slice(0, 5), ...lines.slice(5).toReversed()].join('\n')),
  'config.json': Buffer.from(JSON.stringify({ ...config, layer_norm_eps: 0.01 })),
  'tokenizer_config.json': Buffer.from('{}'),
};

describe.each(Object.entries(HOSTS))('%s', (_, { resources, poison, empty }) => {
  const load = (watch) => loadPretrained('owner/model', resources(), watch);
  const expectSound = async () => {
    const [found, wanted] = [await load(), await loadPretrained('', resourcesOf(FILES))];
    expect(found.tokeniser.encode('The King')).toEqual(wanted.tokeniser.encode('The King'));
    for (const [file, bytes] of Object.entries(FILES)) {
      expect(bytes.equals(await resources().modelFile('owner/model', file)), file).toBe(true);
    }
  };
  const answer = (file, status, body, headers) => {
    hub.intercept = (asked, response) =>
      asked === file && response.writeHead(status, headers).end(body);
  };

  test.each([
    ['config.json', 200, LOGIN, /wifi login/],
    ['config.json', 200, '{"error": "Sign in"}', /error message/],
    ['vocab.txt', 200, LOGIN, /wifi login/],
    ['vocab.txt', 200, half('vocab.txt'), /cut off/],
    ['model.safetensors', 200, half('model.safetensors'), /cut off/],
    ['model.safetensors', 404, '', /no model.safetensors/],
    ['vocab.txt', 404, '', /no tokeniser/],
    ['config.json', 403, LOGIN, /firewall, filter/],
  ])('a bad reply for %s (%i) is named, and forgotten', async (file, status, body, cause) => {
    answer(file, status, body);
    await expect(load()).rejects.toThrow(cause);
    hub.intercept = () => false;
    await expectSound();
  });

  test.each([
    ['config.json', LOGIN],
    ['vocab.txt', half('vocab.txt')],
    ['model.safetensors', half('model.safetensors')],
    ['model.safetensors', null],
    ['tokenizer_config.json', null],
  ])('a cache with a bad %s heals', async (file, bytes) => {
    await load();
    poison(file, bytes);
    await expectSound();
    hub.requests = [];
    await load();
    expect(hub.requests).toEqual([]);
  });

  test('a single 404 for a file that a model may lack does not pass for its absence', async () => {
    let left = 1;
    hub.intercept = (file, response) =>
      file === 'tokenizer_config.json' && left-- > 0 && response.writeHead(404).end();
    await expectSound();
  });

  test("a mirror's plain 404 stands behind a login page, and offline", async () => {
    answer('tokenizer.json', 404, '');
    await load();
    hub.intercept = (_file, response) =>
      response.writeHead(200, { 'Content-Type': 'text/html' }).end(LOGIN);
    await expectSound();
    hub.close();
    await expectSound();
  });

  test('a busy hub is waited for, unless it asks for too long', async () => {
    answer('vocab.txt', 429, '', { 'Retry-After': new Date(Date.now() + 3_600_000).toUTCString() });
    await expect(load()).rejects.toThrow(/429.*pause of 3\d\d\d s.*later/);
    answer('vocab.txt', 429, '', { 'Retry-After': '1' });
    const tasks = [];
    await load({
      onProgress({ task }) {
        tasks.push(task);
        if (task.startsWith('Waiting')) setTimeout(() => (hub.intercept = () => false), 500);
      },
    });
    expect(tasks.filter((task) => task.startsWith('Waiting'))).toEqual([
      'Waiting 1 s, as the server is busy',
    ]);
  });

  test('a gated model is told from a filter', async () => {
    answer('config.json', 403, '', { 'X-Error-Code': 'GatedRepo' });
    await expect(load()).rejects.toThrow(/it is gated/);
  });

  test.each(Object.keys(CHANGES))(
    'a run keeps its commit when %s changes, or is refused',
    async (file) => {
      const run = await open(resources());
      const checkpoint = await run.checkpoint();
      expect(checkpoint.pins['owner/model'].commit).toBe(COMMIT);
      hub.push({ [file]: CHANGES[file] });
      empty();
      expect(await vectorsOf(await open(resources()))).not.toEqual(await vectorsOf(run));
      const again = await open(resources(), checkpoint);
      expect(await vectorsOf(again)).toEqual(await vectorsOf(run));
      expect(await vectorsOf(await again.untrained({}))).toEqual(await vectorsOf(run));

      hub.commits.delete(COMMIT);
      empty();
      await expect(open(resources(), checkpoint)).rejects.toThrow(`its ${file} differs`);
    },
  );
});

test("Python is never told of a file's absence on the word of a passing 404", async () => {
  hub.intercept = (file, response) => file === 'vocab.txt' && response.writeHead(404).end();
  await expect(loadPretrained('owner/model', inNode())).rejects.toThrow(/no tokeniser/);
  expect(readdirSync(inCache('.no_exist', COMMIT))).not.toContain('vocab.txt');
  expect(readFileSync(inCache('refs/main'), 'utf8')).toBe(COMMIT);
});

test("a folder's other line ends and added files change nothing, and a namesake is found", async () => {
  const { 'tokenizer_config.json': added, ...plain } = FILES;
  const run = await open(resourcesOf(plain), null, '/models/bert');
  const checkpoint = await run.checkpoint();
  const windows = Buffer.from(String(plain['vocab.txt']).replaceAll('\n', '\r\n'));
  const folders = {
    bert: { ...plain, ...CHANGES },
    'bert (2)': { ...plain, 'vocab.txt': windows, 'tokenizer_config.json': added },
  };
  const page = browserResources(async (key) => folders[dirname(key)]?.[key.split('/')[1]] ?? null);
  expect(await vectorsOf(await open(page, checkpoint, '/models/bert'))).toEqual(
    await vectorsOf(run),
  );
  delete folders['bert (2)'];
  await expect(open(page, checkpoint, '/models/bert')).rejects.toThrow('is not the model');
});

test('downloads go through the proxy that is set, but for the hosts of NO_PROXY', async () => {
  const { address, tunnels, close } = await startProxy(hub.endpoint);
  const fetchWith = (env) => {
    rmSync(home, { recursive: true, force: true });
    return inNode(env).modelFile('owner/model', 'config.json');
  };
  try {
    await fetchWith({ http_proxy: address, NO_PROXY: 'example.org,127.0.0.1' });
    expect(tunnels).toEqual([]);
    expect(FILES['config.json'].equals(await fetchWith({ http_proxy: address }))).toBe(true);
    expect(tunnels.splice(0)).toContain(new URL(hub.endpoint).host);

    // The hub speaks no TLS, so this gets as far as the tunnel.
    const HF_ENDPOINT = hub.endpoint.replace('http', 'https');
    await expect(fetchWith({ HF_ENDPOINT, HTTPS_PROXY: `http://${address}` })).rejects.toThrow(
      /Could not download/,
    );
    expect(tunnels).toContain(new URL(hub.endpoint).host);
    await expect(fetchWith({ HTTPS_PROXY: `socks5://${address}` })).rejects.toThrow(
      /HTTPS_PROXY must be/,
    );
  } finally {
    close();
  }
});
