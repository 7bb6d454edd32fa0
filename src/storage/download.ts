/** Fetches a file, with progress, cancelling, a limit on silence, and retries that resume. */
import { InputError, messageOf } from '../support/errors.ts';

/** The longest that a busy server may have us wait. The hub counts requests over five minutes. */
const LONGEST_WAIT_SECONDS = 300;
/** For a busy server that names no time. A page is seldom allowed to see the time that it names. */
const BUSY_SECONDS = 10;
const WEB_PAGE = /^\s*<(!|\?xml|(html|head|body|meta|script|title|link|style|div|h1|p|form)\b)/i;

export interface Connection {
  /** An attempt that gets no bytes for this long has failed. */
  stallSeconds: number;
  /** The pause before each retry. */
  retrySeconds: number[];
  /** In place of the platform's own, to go through a proxy. */
  fetch?: typeof fetch;
}

interface Request extends Connection {
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** A compressed file cannot be taken up where it broke off. */
  startsAfresh?: boolean;
  /** What is wrong with bytes that came as the whole file, if anything. They are then fetched again. */
  flawOf?: (bytes: Uint8Array) => string | null;
  /** May throw an `InputError` to refuse the file. */
  onBytes?: (done: number, total: number) => void;
  onHeaders?: (headers: Headers) => void;
  onBusy?: (task: string) => void;
}

/** The server answered, but not with the file. */
export class StatusError extends Error {
  readonly status: number;
  /** How long the server asks to be left alone; 0 if it does not. */
  readonly waitSeconds: number;

  constructor({ status, headers }: Response) {
    const after = headers.get('Retry-After') ?? (status === 429 ? String(BUSY_SECONDS) : '0');
    const seconds = /^[\d.]+$/.test(after)
      ? Number(after)
      : (Date.parse(after) - Date.now()) / 1000;
    const wait = Math.max(0, Math.ceil(seconds) || 0);
    super(`the server answered ${status}${wait > 0 ? `, and asks for a pause of ${wait} s` : ''}`);
    this.status = status;
    this.waitSeconds = wait;
  }
}

class WebPageError extends Error {
  override message = 'a web page came in its place, as from a wifi login or a filter';
}

/** No file that is downloaded here is one. */
export const isWebPage = (bytes: Uint8Array): boolean =>
  WEB_PAGE.test(new TextDecoder().decode(bytes.subarray(0, 1000)));

/** Node says only "fetch failed", and gives the reason as the cause. */
export function causeOf(error: unknown): string {
  const deeper = error instanceof Error && error.cause ? causeOf(error.cause) : '';
  return deeper || messageOf(error);
}

/** To ask again would get the same answer. */
const isFinal = (error: unknown): boolean =>
  error instanceof InputError ||
  error instanceof WebPageError ||
  (error instanceof StatusError &&
    ([401, 403, 404].includes(error.status) || error.waitSeconds > LONGEST_WAIT_SECONDS));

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
      const bytes = received.bytes.subarray(0, received.length);
      if (isWebPage(bytes)) throw new WebPageError();
      const flaw = request.flawOf?.(bytes);
      if (!flaw) return bytes;
      received.length = 0;
      throw new Error(flaw);
    } catch (error) {
      signal?.throwIfAborted();
      // A line that keeps dropping still gets there, as long as each attempt gains something.
      if (received.length > furthest) [furthest, failures] = [received.length, 0];
      if (isFinal(error) || failures === retrySeconds.length) throw error;
      if (request.startsAfresh) received.length = 0;
      const asked = error instanceof StatusError ? error.waitSeconds : 0;
      if (asked > 0) request.onBusy?.(`Waiting ${asked} s, as the server is busy`);
      await pause(Math.max(asked, retrySeconds[failures]), signal);
    }
  }
}

async function attempt(url: string, request: Request, received: Received): Promise<void> {
  const { headers, signal, onBytes } = request;
  const watchdog = startWatchdog(request.stallSeconds);
  try {
    const response = await (request.fetch ?? fetch)(url, {
      headers: received.length > 0 ? { ...headers, Range: `bytes=${received.length}-` } : headers,
      signal: AbortSignal.any(signal ? [signal, watchdog.signal] : [watchdog.signal]),
    });
    request.onHeaders?.(response.headers);
    if (!response.ok || !response.body) throw new StatusError(response);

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
    if (signal?.aborted) end();
  });
}
