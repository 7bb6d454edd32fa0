/** Where a run on the command line gets its files: the disk, else the hub and its usual cache. */
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Resources } from '../../models/model.ts';
import { download, hubHeaders, hubUrl, parseHubName, PUBLIC_HUB } from '../hub.ts';
import type { Hub, HubModel } from '../hub.ts';
import { droppedFolderOf } from '../model-folder.ts';
import { InputError, messageOf } from '../../support/errors.ts';
import type { Watch } from '../../support/progress.ts';

const COMMIT = /^[0-9a-f]{40}$/;

interface HubSetup extends Hub {
  cache: string;
  offline: boolean;
}

export function nodeResources(env: NodeJS.ProcessEnv = process.env): Resources {
  const caches = env.XDG_CACHE_HOME || join(homedir(), '.cache');
  const vectors = join(caches, 'unbraid', 'vectors');
  return {
    userFile: readIfThere,
    async modelFile(model, file, watch) {
      if (existsSync(join(model, 'config.json'))) return readIfThere(join(model, file));
      if (droppedFolderOf(model) !== null) {
        throw new InputError(`${model} is not a model folder: there is no config.json in it.`);
      }
      return hubFile(hubSetup(env, caches), parseHubName(model), file, watch);
    },
    vectors: {
      read: (key) => readIfThere(join(vectors, key)),
      write: (key, bytes) => keep(join(vectors, key), bytes),
    },
  };
}

/** Reads the variables as the huggingface_hub library does. */
function hubSetup(env: NodeJS.ProcessEnv, caches: string): HubSetup {
  const home = env.HF_HOME || join(caches, 'huggingface');
  return {
    ...PUBLIC_HUB,
    endpoint: (env.HF_ENDPOINT || PUBLIC_HUB.endpoint).replace(/\/+$/, ''),
    token: env.HF_TOKEN || textOf(env.HF_TOKEN_PATH || join(home, 'token')),
    stallSeconds: Number(env.HF_HUB_DOWNLOAD_TIMEOUT) || PUBLIC_HUB.stallSeconds,
    cache: env.HF_HUB_CACHE || join(home, 'hub'),
    offline: /^(1|on|yes|true)$/i.test(env.HF_HUB_OFFLINE ?? ''),
  };
}

/** The cache has the layout that Python's libraries use, so neither downloads what the other has. */
async function hubFile(
  hub: HubSetup,
  model: HubModel,
  file: string,
  watch: Watch = {},
): Promise<Uint8Array | null> {
  const folder = join(hub.cache, `models--${model.repository.replace('/', '--')}`);
  const refPath = join(folder, 'refs', model.revision);
  const known = COMMIT.test(model.revision) ? model.revision : textOf(refPath);
  if (known) {
    const cached = await readIfThere(join(folder, 'snapshots', known, file));
    if (cached || hub.offline || existsSync(join(folder, '.no_exist', known, file))) return cached;
  }
  if (hub.offline) {
    throw new InputError(`HF_HUB_OFFLINE is set, and ${model.repository} is not in ${hub.cache}.`);
  }

  // Every file comes from one commit. A mirror that names none gets a stand-in, used only on disk.
  const standIn = createHash('sha1').update(model.revision).digest('hex');
  const commit = known ?? (await commitOf(hub, model, watch)) ?? standIn;
  const revision = commit === standIn ? model.revision : commit;
  const bytes = await download(hub, { ...model, revision }, file, watch);
  if (!bytes && !known) return null;

  await keep(join(folder, bytes ? 'snapshots' : '.no_exist', commit, file), bytes ?? '');
  if (!known) await keep(refPath, commit);
  return bytes;
}

/** A failure is left for the download to retry and to explain. */
async function commitOf(hub: Hub, model: HubModel, { signal }: Watch): Promise<string | null> {
  const timeout = AbortSignal.timeout(hub.stallSeconds * 1000);
  const response = await fetch(hubUrl(hub, model, 'config.json'), {
    method: 'HEAD',
    redirect: 'manual',
    headers: hubHeaders(hub),
    signal: AbortSignal.any(signal ? [signal, timeout] : [timeout]),
  }).catch(() => null);
  const commit = response?.headers.get('X-Repo-Commit') ?? '';
  return COMMIT.test(commit) ? commit : null;
}

function textOf(path: string): string | undefined {
  return (existsSync(path) && readFileSync(path, 'utf8').trim()) || undefined;
}

async function readIfThere(path: string): Promise<Uint8Array | null> {
  try {
    return await readFile(path);
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (['ENOENT', 'ENOTDIR', 'EISDIR'].includes(code)) return null;
    throw new InputError(`Cannot read ${path}: ${messageOf(error)}.`);
  }
}

/** Whole or not at all. A cache that cannot be written must not fail the run. */
async function keep(path: string, contents: Uint8Array | string): Promise<void> {
  const partial = `${path}.${randomUUID()}.incomplete`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(partial, contents);
    await rename(partial, path);
  } catch {
    await rm(partial, { force: true }).catch(() => undefined);
  }
}
