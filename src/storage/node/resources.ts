/** Where a run on the command line gets its files: the disk, else the hub and its usual cache. */
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Resources, Store } from '../../models/model.ts';
import {
  COMMIT,
  commitIn,
  head,
  parseHubName,
  PUBLIC_HUB,
  throughCache,
  type Answer,
  type Hub,
  type HubModel,
} from '../hub.ts';
import { droppedFolderOf } from '../model-folder.ts';
import { InputError, messageOf } from '../../support/errors.ts';
import type { Watch } from '../../support/progress.ts';
import { fetchThroughProxy } from './proxy.ts';
import { sweepBeside, withSidecar } from './sidecars.ts';

/** In a note that a file is absent. Python's notes are empty, as were those of 1.0.0, which believed any 404. */
const CERTAIN = 'EntryNotFound';

interface HubSetup extends Hub {
  cache: string;
  offline: boolean;
}

export function nodeResources(env: NodeJS.ProcessEnv = process.env): Resources {
  const fetch = fetchThroughProxy(env);
  const isFolder = (model: string): boolean => existsSync(join(model, 'config.json'));
  return {
    userFile: readIfThere,
    async modelFile(model, file, watch) {
      if (isFolder(model)) return readIfThere(join(model, file));
      if (droppedFolderOf(model) !== null) {
        throw new InputError(`${model} is not a model folder: there is no config.json in it.`);
      }
      return hubFile({ ...hubSetup(env), fetch }, parseHubName(model), file, watch);
    },
    async commitOf(name) {
      if (isFolder(name)) return null;
      const model = parseHubName(name);
      const commit = cachedCommit(hubSetup(env), model);
      return commit && commit !== standInFor(model) ? commit : null;
    },
    vectors: diskStore('vectors', env),
  };
}

const cachesOf = (env: NodeJS.ProcessEnv): string =>
  env.XDG_CACHE_HOME || join(homedir(), '.cache');

export function diskStore(name: string, env = process.env): Store {
  const folder = join(cachesOf(env), 'unbraid', name);
  return {
    read: (key) => readIfThere(join(folder, key)),
    write: (key, bytes) => keep(join(folder, key), bytes),
  };
}

/** Reads the variables as the huggingface_hub library does. */
function hubSetup(env: NodeJS.ProcessEnv): HubSetup {
  const home = env.HF_HOME || join(cachesOf(env), 'huggingface');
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
function pathIn({ cache }: HubSetup, { repository }: HubModel, ...parts: string[]): string {
  return join(cache, `models--${repository.replace('/', '--')}`, ...parts);
}

function cachedCommit(hub: HubSetup, model: HubModel): string | undefined {
  const { revision } = model;
  return COMMIT.test(revision) ? revision : textOf(pathIn(hub, model, 'refs', revision));
}

/** For a mirror that names no commit. It is used only on disk. */
const standInFor = ({ revision }: HubModel): string =>
  createHash('sha1').update(revision).digest('hex');

/** Every file of a model comes from one commit. */
async function hubFile(
  hub: HubSetup,
  model: HubModel,
  file: string,
  watch?: Watch,
): Promise<Uint8Array | null> {
  const known = cachedCommit(hub, model);
  const read = async (name: string): Promise<Uint8Array | null> =>
    known ? readIfThere(pathIn(hub, model, 'snapshots', known, name)) : null;
  const bytes = await read(file);
  if (hub.offline) {
    if (known) return bytes;
    throw new InputError(`HF_HUB_OFFLINE is set, and ${model.repository} is not in ${hub.cache}.`);
  }

  const note = known && pathIn(hub, model, '.no_exist', known, file);
  // Python takes any note for certain, so a doubtful one has a name that it does not look for.
  const isNoted = note && (existsSync(note) || existsSync(`${note}.doubtful`));
  const answer = bytes
    ? { bytes }
    : isNoted
      ? { bytes, isCertain: textOf(note) === CERTAIN }
      : null;
  const named = known ?? commitIn((await head(hub, model, 'config.json', watch))?.headers);
  const revision = named && named !== standInFor(model) ? named : model.revision;

  async function store(fresh: Answer): Promise<void> {
    if (note) await forget(note, `${note}.doubtful`);
    if (fresh.bytes) {
      const commit = named ?? fresh.commit ?? standInFor(model);
      await keep(pathIn(hub, model, 'snapshots', commit, file), fresh.bytes);
      if (!known) await keep(pathIn(hub, model, 'refs', model.revision), commit);
    } else if (note) {
      await forget(pathIn(hub, model, 'snapshots', known, file));
      await keep(fresh.isCertain ? note : `${note}.doubtful`, fresh.isCertain ? CERTAIN : '');
    }
  }
  const cached = { answer, config: await read('config.json'), keep: store };
  return throughCache(hub, { ...model, revision }, file, cached, watch);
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

const sweptFolders = new Set<string>();

/** Whole or not at all. A cache that cannot be written must not fail the run. */
async function keep(path: string, contents: Uint8Array | string): Promise<void> {
  // Two runs in one process may keep the same file at once.
  await withSidecar(`${path}.${randomUUID()}`, 'partial', async (draft) => {
    await mkdir(dirname(path), { recursive: true });
    if (!sweptFolders.has(dirname(path))) await sweepBeside(path);
    sweptFolders.add(dirname(path));
    await writeFile(draft, contents);
    await rename(draft, path);
  }).catch(() => {});
}

async function forget(...paths: string[]): Promise<void> {
  for (const path of paths) await rm(path, { force: true }).catch(() => undefined);
}
