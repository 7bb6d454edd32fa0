/** Fetches a file, with progress, cancelling, a limit on silence, and retries that resume. */
import { InputError } from '../support/errors.ts';

export interface Patience {
  /** An attempt that gets no bytes for this long has failed. */
  stallSeconds: number;
  /** The pause before each retry. */
  retrySeconds: number[];
}

interface Request extends Patience {
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** May throw an `InputError` to refuse the file. */
  onBytes?: (done: number, total: number) => void;
}

/** The server answered, but not with the file. */
export class StatusError extends Error {
  readonly status: number;

  constructor(status: number) {
    super(`the server answered ${status}`);
    this.status = status;
  }
}

/** To ask again would get the same answer. */
const isFinal = (error: unknown): boolean =>
  error instanceof InputError ||
  (error instanceof StatusError && [401, 403, 404].includes(error.status));

/** The bytes so far, kept from one attempt to the next. */
interface Received {
  bytes: Uint8Array<ArrayBuffer>;
  length: number;
  /** 0 when the server does not say. */
  total: number;
}

export async function fetchBytes(url: string, request: Request): Promise<Uint8Array<ArrayBuffer>> {
  const { retrySeconds, signal } = request;
  const received: Received = { bytes: new Uint8Array(), length: 0, total: 0 };
  let furthest = 0;
  for (let failures = 0; ; failures++) {
    try {
      await attempt(url, request, received);
      return received.bytes.subarray(0, received.length);
    } catch (error) {
      signal?.throwIfAborted();
      // A line that keeps dropping still gets there, as long as each attempt gains something.
      if (received.length > furthest) [furthest, failures] = [received.length, 0];
      if (isFinal(error) || failures === retrySeconds.length) throw error;
      await pause(retrySeconds[failures], signal);
    }
  }
}

async function attempt(url: string, request: Request, received: Received): Promise<void> {
  const { headers, signal, onBytes } = request;
  const watchdog = startWatchdog(request.stallSeconds);
  try {
    const response = await fetch(url, {
      headers: received.length > 0 ? { ...headers, Range: `bytes=${received.length}-` } : headers,
      signal: AbortSignal.any(signal ? [signal, watchdog.signal] : [watchdog.signal]),
    });
    if (!response.ok || !response.body) throw new StatusError(response.status);

    if (response.status !== 206) {
      received.length = 0;
      received.total = Number(response.headers.get('Content-Length'));
      received.bytes = new Uint8Array(received.total);
    }
    const reader = response.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      watchdog.feed();
      append(received, part.value);
      onBytes?.(received.length, Math.max(received.total, received.length));
    }
    if (received.length < received.total) throw new Error('the file was cut off');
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
