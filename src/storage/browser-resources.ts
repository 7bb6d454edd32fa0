/** Where a run in the page gets its files: what the user dropped, else the hub, cached for offline use. */
import type { Resources, Store } from '../models/model.ts';
import { groupBy } from '../support/arrays.ts';
import { InputError } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import {
  commitIn,
  hubUrl,
  parseHubName,
  PUBLIC_HUB,
  throughCache,
  type Cached,
  type Hub,
} from './hub.ts';
import { droppedFolderOf, foldersNamed } from './model-folder.ts';

const MODELS_CACHE = 'unbraid-models';
const VECTORS_CACHE = 'unbraid-vectors';
/** Cache Storage wants addresses for keys. Nothing is ever fetched from this one. */
const STORE_ADDRESS = 'https://vectors.invalid/';
/** The status of a note that the hub itself has said that there is no such file. */
const GONE = 410;

export function browserResources(userFile: Resources['userFile'], hub = PUBLIC_HUB): Resources {
  return {
    userFile,
    async modelFile(model, file, watch) {
      const folder = droppedFolderOf(model);
      if (await userFile(`${folder ?? model}/config.json`)) {
        return userFile(`${folder ?? model}/${file}`);
      }
      if (folder !== null) {
        throw new InputError(`The model folder "${folder}" is not in this browser. Add it first.`);
      }
      return hubFile(hub, model, file, watch);
    },
    async commitOf(model) {
      if (await userFile(`${droppedFolderOf(model) ?? model}/config.json`)) return null;
      const url = hubUrl(hub, parseHubName(model), 'config.json');
      return commitIn((await match(MODELS_CACHE, url))?.headers);
    },
    async namesakesOf(model) {
      const names = await foldersNamed(droppedFolderOf(model) ?? model, userFile);
      return names.slice(1).map((name) => `./${name}`);
    },
    vectors: cacheStore(VECTORS_CACHE),
  };
}

export function cacheStore(cache: string): Store {
  return {
    async read(key) {
      const stored = await match(cache, STORE_ADDRESS + key);
      return stored ? bytesOf(stored) : null;
    },
    write: (key, bytes) => keep(cache, STORE_ADDRESS + key, responseOf(bytes)),
  };
}

export interface DownloadedModel {
  repository: string;
  bytes: number;
  /** Its weights are here, so it works offline. */
  complete: boolean;
}

export async function downloadedModels(): Promise<DownloadedModel[]> {
  const models: DownloadedModel[] = [];
  for (const [repository, urls] of await cachedUrls()) {
    const model = { repository, bytes: 0, complete: false };
    for (const url of urls) {
      const size = Number((await match(MODELS_CACHE, url))?.headers.get('Content-Length') ?? 0);
      model.bytes += size;
      model.complete ||= size > 0 && url.endsWith('.safetensors');
    }
    models.push(model);
  }
  return models;
}

/** Frees a download, and all cached vectors. Both come back when a run next needs them. */
export async function forgetModel(repository: string): Promise<void> {
  const cache = await openCache(MODELS_CACHE);
  if (!cache) return;
  for (const url of (await cachedUrls()).get(repository) ?? []) await cache.delete(url);
  await caches.delete(VECTORS_CACHE);
}

async function hubFile(
  hub: Hub,
  name: string,
  file: string,
  watch?: Watch,
): Promise<Uint8Array | null> {
  const model = parseHubName(name);
  const url = hubUrl(hub, model, file);
  const [stored, config] = await Promise.all(
    [url, hubUrl(hub, model, 'config.json')].map((address) => match(MODELS_CACHE, address)),
  );
  const cached: Cached = {
    answer: stored?.ok
      ? { bytes: await bytesOf(stored) }
      : stored && { bytes: null, isCertain: stored.status === GONE },
    config: config ? await bytesOf(config) : null,
    async keep({ bytes, isCertain, commit }) {
      const absence = new Response('', { status: isCertain ? GONE : 404 });
      // Offline, it takes a note to know that a model never had this file. A missing model may yet appear.
      if (bytes || file !== 'config.json')
        await keep(MODELS_CACHE, url, bytes ? responseOf(bytes, commit) : absence);
    },
  };
  // Every file of a model comes from one commit.
  const revision = commitIn(config?.headers) ?? model.revision;
  return throughCache(hub, { ...model, revision }, file, cached, watch);
}

async function cachedUrls(): Promise<Map<string, string[]>> {
  const requests = (await (await openCache(MODELS_CACHE))?.keys()) ?? [];
  return groupBy(
    requests.map(({ url }) => url),
    (url) => new URL(url).pathname.slice(1).split('/resolve/')[0],
  );
}

/** Null where the browser offers no cache: on plain HTTP, and in some private windows. */
async function openCache(name: string): Promise<Cache | null> {
  return typeof caches === 'undefined' ? null : caches.open(name).catch(() => null);
}

async function match(cache: string, url: string): Promise<Response | undefined> {
  return (await openCache(cache))?.match(url);
}

/** A full disk must not fail a run whose files are already in memory. */
async function keep(cache: string, url: string, response: Response): Promise<void> {
  await (await openCache(cache))?.put(url, response).catch(() => undefined);
}

function responseOf(bytes: Uint8Array, commit?: string | null): Response {
  const headers = { 'Content-Length': String(bytes.length), 'X-Repo-Commit': commit ?? '' };
  return new Response(bytes as Uint8Array<ArrayBuffer>, { headers });
}

async function bytesOf(response: Response): Promise<Uint8Array> {
  return new Uint8Array(await response.arrayBuffer());
}
