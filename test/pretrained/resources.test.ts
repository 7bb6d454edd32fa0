/** Downloads, the command line's cache and model folders, against a hub of our own. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { nodeResources } from '../../src/storage/node/resources.ts';
import { loadPretrained } from '../../src/models/pretrained/load.ts';
import { browserResources } from '../../src/storage/browser-resources.ts';
import { download, parseHubName } from '../../src/storage/hub.ts';
import { nameForUserFile, storeModelFolder } from '../../src/storage/model-folder.ts';
import { COMMIT, startMockHub } from '../support/mock-hub.ts';
import { filesOf, TINY_BERT } from './support.ts';

const FILES = filesOf(TINY_BERT);
const WEIGHTS = FILES['model.safetensors'];
let hub, home;

beforeEach(async () => {
  hub = await startMockHub(FILES);
  home = mkdtempSync(join(tmpdir(), 'unbraid-hub-'));
});
afterEach(() => {
  hub.close();
  rmSync(home, { recursive: true });
});

describe('a download', () => {
  const fetchWeights = (watch, { name = 'owner/model', stallSeconds = 60 } = {}) =>
    download(
      { endpoint: hub.endpoint, stallSeconds, retrySeconds: [0, 0] },
      parseHubName(name),
      'model.safetensors',
      watch,
    );

  test('goes on from where a broken line left it, with progress', async () => {
    hub.faults = ['drop', 503, 'stall', 'drop'];
    const reports = [];
    const { bytes } = await fetchWeights(
      { onProgress: (report) => reports.push(report) },
      { stallSeconds: 1 },
    );
    expect(WEIGHTS.equals(bytes)).toBe(true);
    expect(hub.requests.at(-1).range).toMatch(/^bytes=[1-9]/);
    expect(reports.at(-1)).toMatchObject({ done: WEIGHTS.length, total: WEIGHTS.length });
  });

  test('gives up on a hub that keeps failing, and says why', async () => {
    hub.faults = [500, 500, 500];
    await expect(fetchWeights()).rejects.toThrow(
      /Could not download model.safetensors.*status 500/,
    );
  });

  test('can be cancelled', async () => {
    hub.faults = ['stall'];
    const controller = new AbortController();
    const watch = { signal: controller.signal, onProgress: () => controller.abort() };
    await expect(fetchWeights(watch)).rejects.toMatchObject({ name: 'AbortError' });
    expect(hub.requests).toHaveLength(1);
  });

  test('of an unknown model is refused at once', async () => {
    await expect(fetchWeights({}, { name: 'owner/typo' })).rejects.toThrow(
      /no model has that name/,
    );
    expect(hub.requests).toHaveLength(1);
  });

  test.each(['a/../b', 'a/b/c', 'a/b@../c', 'a b', 'a/b?x'])(
    'never starts for the name %s',
    (name) => {
      expect(() => parseHubName(name)).toThrow(/hub name/);
    },
  );
});

describe('the command line', () => {
  const resources = (more) => nodeResources({ HF_ENDPOINT: hub.endpoint, HF_HOME: home, ...more });

  test('caches as huggingface_hub does, and then asks for nothing', async () => {
    await loadPretrained('owner/model', resources({ HF_TOKEN: 'made-up' }));
    expect(hub.requests.every(({ authorization }) => authorization === 'Bearer made-up')).toBe(
      true,
    );
    const folder = join(home, 'hub/models--owner--model');
    expect(readFileSync(join(folder, 'refs/main'), 'utf8')).toBe(COMMIT);
    expect(
      readFileSync(join(folder, 'snapshots', COMMIT, 'model.safetensors')).equals(WEIGHTS),
    ).toBe(true);

    hub.requests = [];
    await loadPretrained('owner/model', resources());
    await loadPretrained(
      'owner/model',
      resources({ HF_HOME: '', HF_HUB_CACHE: join(home, 'hub'), HF_HUB_OFFLINE: '1' }),
    );
    expect(hub.requests).toEqual([]);
  });

  test('stays offline when told to, and takes no path for a hub name', async () => {
    await expect(
      loadPretrained('owner/model', resources({ HF_HUB_OFFLINE: 'true' })),
    ).rejects.toThrow(/HF_HUB_OFFLINE/);
    await expect(loadPretrained(join(home, 'absent'), resources())).rejects.toThrow(
      /not a model folder/,
    );
    expect(hub.requests).toEqual([]);
  });
});

describe('a folder dropped on the page', () => {
  const dropped = (files) =>
    Object.entries(files).map(([name, bytes]) => ({
      path: `my bert/${name}`,
      file: new Blob([bytes]),
    }));

  test("keeps only a model's data, and also answers to the path of a command-line run", async () => {
    const stored = new Map();
    const extras = { '1_Pooling/config.json': '{}', 'modeling.py': '', 'pytorch_model.bin': '' };
    const name = await storeModelFolder(dropped({ ...extras, ...FILES }), async (key, bytes) =>
      stored.set(key, bytes),
    );
    expect([...stored.keys()]).toEqual([
      'my bert/model.safetensors',
      'my bert/vocab.txt',
      'my bert/config.json',
    ]);
    const resources = browserResources(async (key) => stored.get(key) ?? null);
    for (const encoder of [name, '/models/my bert/', 'C:\\models\\my bert']) {
      expect((await loadPretrained(encoder, resources)).config.width).toBe(24);
    }
    await expect(loadPretrained('./other', resources)).rejects.toThrow(/not in this browser/);
  });

  test('gets a number if another has its name, and the same one is stored once', async () => {
    const stored = new Map();
    const read = async (key) => stored.get(key) ?? null;
    const store = (files) =>
      storeModelFolder(dropped(files), async (key, bytes) => stored.set(key, bytes), read);
    const other = { ...FILES, 'tokenizer_config.json': '{"do_lower_case": false}' };
    const names = [await store(other), await store(FILES), await store(other), await store(FILES)];
    expect(names).toEqual(['./my bert', './my bert (2)', './my bert', './my bert (2)']);
    expect(stored.has('my bert (2)/tokenizer_config.json')).toBe(false);
  });

  test('is refused without a config or safetensors', async () => {
    await expect(storeModelFolder(dropped({ 'a.txt': '' }))).rejects.toThrow(/no config.json/);
    await expect(
      storeModelFolder(dropped({ 'config.json': '{}', 'pytorch_model.bin': '' })),
    ).rejects.toThrow(/never read/);
  });
});

test('word vectors do not replace others of their name', async () => {
  const stored = { 'glove.6B.txt': Buffer.from('a 1'), 'glove.6B (2).txt': Buffer.from('a 2') };
  const nameFor = (text) =>
    nameForUserFile('glove.6B.txt', Buffer.from(text), async (name) => stored[name]);
  expect(await Promise.all(['a 1', 'a 2', 'a 3'].map(nameFor))).toEqual([
    ...Object.keys(stored),
    'glove.6B (3).txt',
  ]);
});
