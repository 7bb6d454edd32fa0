/** Where a run in the page gets its files: what the user dropped, else the hub, cached for offline use. */
import type { Resources } from '../models/model.ts';
import { groupBy } from '../support/arrays.ts';
import { InputError } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import { download, hubUrl, parseHubName, PUBLIC_HUB, type Hub } from './hub.ts';
import { droppedFolderOf } from './model-folder.ts';

const MODELS_CACHE = 'unbraid-models';
const VECTORS_CACHE = 'unbraid-vectors';
/** Cache Storage wants addresses for keys. Nothing is ever fetched from this one. */
const VECTORS_ADDRESS = 'https://vectors.invalid/';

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
    vectors: {
      async read(key) {
        const stored = await match(VECTORS_CACHE, VECTORS_ADDRESS + key);
        return stored ? bytesOf(stored) : null;
      },
      write: (key, bytes) => keep(VECTORS_CACHE, VECTORS_ADDRESS + key, responseOf(bytes)),
    },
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
  const stored = await match(MODELS_CACHE, url);
  if (stored) return stored.ok ? bytesOf(stored) : null;

  const bytes = await download(hub, model, file, watch);
  if (bytes) await keep(MODELS_CACHE, url, responseOf(bytes));
  // Offline, it takes a note to know that a model never had this file. A missing model may yet appear.
  else if (file !== 'config.json') await keep(MODELS_CACHE, url, new Response('', { status: 404 }));
  return bytes;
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

function responseOf(bytes: Uint8Array<ArrayBuffer>): Response {
  return new Response(bytes, { headers: { 'Content-Length': String(bytes.length) } });
}

async function bytesOf(response: Response): Promise<Uint8Array> {
  return new Uint8Array(await response.arrayBuffer());
}
