/** Downloads a model's files from the Hugging Face hub: progress, cancelling, and retries that resume. */
import { InputError, messageOf } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';

export interface Hub {
  endpoint: string;
  token?: string;
  /** A download that gets no bytes for this long is tried again. */
  stallSeconds: number;
  /** The pause before each retry. */
  retrySeconds: number[];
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

export function hubHeaders({ token }: Hub): Record<string, string> {
  return token ? { Authorization: `Bearer ${token}` } : {};
}

/** The bytes so far, kept from one attempt to the next. */
interface Received {
  bytes: Uint8Array<ArrayBuffer>;
  length: number;
  /** 0 when the hub does not say. */
  total: number;
}

/** Null when the model has no such file. */
export async function download(
  hub: Hub,
  model: HubModel,
  file: string,
  watch: Watch = {},
): Promise<Uint8Array<ArrayBuffer> | null> {
  const received: Received = { bytes: new Uint8Array(), length: 0, total: 0 };
  let furthest = 0;
  for (let failures = 0; ; failures++) {
    try {
      const found = await attempt(hub, model, file, received, watch);
      return found ? received.bytes.subarray(0, received.length) : null;
    } catch (error) {
      watch.signal?.throwIfAborted();
      if (error instanceof InputError) throw error;
      // A line that keeps dropping still gets there, as long as each attempt gains something.
      if (received.length > furthest) [furthest, failures] = [received.length, 0];
      if (failures === hub.retrySeconds.length) {
        throw new InputError(
          `Could not download ${file} of ${model.repository} from ${hub.endpoint} ` +
            `(${messageOf(error)}). Check the connection and try again, or use a model folder.`,
        );
      }
      await pause(hub.retrySeconds[failures], watch.signal);
    }
  }
}

async function attempt(
  hub: Hub,
  model: HubModel,
  file: string,
  received: Received,
  { onProgress, signal }: Watch,
): Promise<boolean> {
  const watchdog = startWatchdog(hub.stallSeconds);
  try {
    const headers = hubHeaders(hub);
    if (received.length > 0) headers.Range = `bytes=${received.length}-`;
    const response = await fetch(hubUrl(hub, model, file), {
      headers,
      signal: AbortSignal.any(signal ? [signal, watchdog.signal] : [watchdog.signal]),
    });
    if (response.status === 404) return false;
    if (response.status === 401 || response.status === 403) {
      throw new InputError(
        `The hub refused ${model.repository} (status ${response.status}): ` +
          'no model has that name, or it is private.',
      );
    }
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);

    if (response.status !== 206) {
      received.length = 0;
      received.total = Number(response.headers.get('Content-Length'));
      received.bytes = new Uint8Array(received.total);
    }
    const task = `Downloading ${file} of ${model.repository}`;
    const reader = response.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      watchdog.feed();
      append(received, part.value);
      onProgress?.({
        task,
        done: received.length,
        total: Math.max(received.total, received.length),
      });
    }
    if (received.length < received.total) throw new Error('the file was cut off');
    return true;
  } finally {
    watchdog.stop();
  }
}

function append(received: Received, part: Uint8Array): void {
  const length = received.length + part.length;
  // A compressed response is longer than it says.
  if (length > received.bytes.length) {
    const grown = new Uint8Array(2 * length);
    grown.set(received.bytes);
    received.bytes = grown;
  }
  received.bytes.set(part, received.length);
  received.length = length;
}

/** Aborts its signal unless it is fed in time. Stopping it also lets go of the response. */
function startWatchdog(seconds: number): { signal: AbortSignal; feed(): void; stop(): void } {
  const controller = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const feed = (): void => {
    clearTimeout(timer);
    timer = setTimeout(
      () => controller.abort(new Error(`nothing arrived for ${seconds} s`)),
      seconds * 1000,
    );
  };
  const stop = (): void => {
    clearTimeout(timer);
    controller.abort();
  };
  feed();
  return { signal: controller.signal, feed, stop };
}

function pause(seconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, seconds * 1000);
    signal?.addEventListener('abort', end);
  });
}
