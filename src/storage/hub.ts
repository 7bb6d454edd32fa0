/** Downloads a model's files from the Hugging Face hub. */
import { flawOf } from '../models/pretrained/flaws.ts';
import { InputError } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import { causeOf, fetchBytes, isWebPage, StatusError, type Connection } from './download.ts';

export interface Hub extends Connection {
  endpoint: string;
  token?: string;
}

export const PUBLIC_HUB: Hub = {
  endpoint: 'https://huggingface.co',
  stallSeconds: 30,
  retrySeconds: [0.5, 2, 5],
};

export interface HubModel {
  repository: string;
  revision: string;
}

const WORD = String.raw`\w[\w.-]*`;
const HUB_NAME = new RegExp(`^(${WORD}(?:/${WORD})?)(?:@(${WORD}(?:/${WORD})*))?$`);

/** Reads `owner/name` or `owner/name@revision`. */
export function parseHubName(name: string): HubModel {
  const match = HUB_NAME.exec(name);
  if (!match) {
    throw new InputError(`"${name}" is neither a model folder nor a hub name like owner/model.`);
  }
  return { repository: match[1], revision: match[2] ?? 'main' };
}

export function hubUrl(hub: Hub, { repository, revision }: HubModel, file: string): string {
  return `${hub.endpoint}/${repository}/resolve/${encodeURIComponent(revision)}/${file}`;
}

function hubHeaders({ token }: Hub): Record<string, string> {
  return token ? { Authorization: `Bearer ${token}` } : {};
}

const RECHECK_SECONDS = 5;
export const COMMIT = /^[0-9a-f]{40}$/;

export function commitIn(headers: Headers | undefined): string | null {
  return COMMIT.exec(headers?.get('X-Repo-Commit') ?? '')?.[0] ?? null;
}

/** What was said of a file, now or when it was cached. */
export interface Answer {
  /** Null when the model has no such file. */
  bytes: Uint8Array | null;
  /** The hub itself said that there is none. Any other 404 may pass. */
  isCertain?: boolean;
  commit?: string | null;
}

export interface Cached {
  answer?: Answer | null;
  /** The model's config.json, if that is cached. */
  config: Uint8Array | null;
  keep(answer: Answer): Promise<void>;
}

/** Takes the cache's word only where it is sound, so that a bad reply that it once kept heals. */
export async function throughCache(
  hub: Hub,
  model: HubModel,
  file: string,
  { answer, config, keep }: Cached,
  watch?: Watch,
): Promise<Uint8Array | null> {
  const { bytes, isCertain } = answer ?? {};
  if (isCertain) return null;
  if (bytes && !isWebPage(bytes) && !flawOf(file, bytes, config)) return bytes;
  if (bytes === null) {
    // A doubtful absence is asked about again, and stands while the hub cannot be reached.
    const reply = await head(hub, model, file, watch, RECHECK_SECONDS);
    const isPage = reply?.headers.get('Content-Type')?.includes('html');
    const isThere = reply && reply.status < 400 && !(isPage && !commitIn(reply.headers));
    if (saysAbsent(reply?.headers)) await keep({ bytes: null, isCertain: true });
    if (!isThere) return null;
  }
  let fresh = await download(hub, model, file, watch, config);
  if (!fresh.bytes && !fresh.isCertain) fresh = await download(hub, model, file, watch, config);
  await keep(fresh);
  return fresh.bytes;
}

const saysAbsent = (headers?: Headers): boolean => headers?.get('X-Error-Code') === 'EntryNotFound';

/** Null if no answer comes. The hub's own headers are on its redirect, which is not followed. */
export function head(
  hub: Hub,
  model: HubModel,
  file: string,
  { signal }: Watch = {},
  seconds = hub.stallSeconds,
): Promise<Response | null> {
  const timeout = AbortSignal.timeout(seconds * 1000);
  return (hub.fetch ?? fetch)(hubUrl(hub, model, file), {
    method: 'HEAD',
    redirect: 'manual',
    headers: hubHeaders(hub),
    signal: AbortSignal.any(signal ? [signal, timeout] : [timeout]),
  }).catch(() => signal?.throwIfAborted() ?? null);
}

export async function download(
  hub: Hub,
  model: HubModel,
  file: string,
  { onProgress, signal }: Watch = {},
  config: Uint8Array | null = null,
): Promise<Answer> {
  const what = `${file} of ${model.repository}`;
  let headers: Headers | undefined;
  try {
    const bytes = await fetchBytes(hubUrl(hub, model, file), {
      ...hub,
      headers: hubHeaders(hub),
      signal,
      flawOf: (found) => flawOf(file, found, config),
      onHeaders: (own) => (headers = own),
      onBytes: (done, total) => onProgress?.({ task: `Downloading ${what}`, done, total }),
      onBusy: (task) => onProgress?.({ task, done: 0, total: 0 }),
    });
    return { bytes, commit: commitIn(headers) };
  } catch (error) {
    signal?.throwIfAborted();
    const status = error instanceof StatusError && error.status;
    // The hub gives each of its own refusals a code. A filter on the way gives none.
    const code = headers?.get('X-Error-Code');
    if (status === 404) return { bytes: null, isCertain: saysAbsent(headers) };
    if (status === 401 || (status === 403 && code)) {
      const cause =
        code === 'GatedRepo'
          ? 'it is gated. Accept its terms there, then set HF_TOKEN or use its folder'
          : 'no model has that name, or it is private';
      throw new InputError(`The hub refused ${model.repository} (status ${status}): ${cause}.`);
    }
    const isBusy = error instanceof StatusError && error.waitSeconds > 0;
    const cause = status && !isBusy ? `status ${status}` : causeOf(error);
    const advice =
      status === 403
        ? 'A firewall, filter or mirror on the way forbids it. Try another network'
        : isBusy
          ? 'Try again later'
          : 'Check the connection and try again';
    throw new InputError(
      `Could not download ${what} from ${hub.endpoint} (${cause}). ${advice}, or use a model folder.`,
    );
  }
}
