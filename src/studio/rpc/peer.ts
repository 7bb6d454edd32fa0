/** Typed calls, both ways, between the page and a worker, with progress and cancelling. */
import {
  DeviceError,
  DivergenceError,
  InputError,
  messageOf,
  StorageError,
  WorkerError,
} from '../../support/errors.ts';
import type { Progress, Watch } from '../../support/progress.ts';

/** What one side offers: functions of a request, which may report progress and be cancelled. */
export type Service<Api> = { [Name in keyof Api]: (request: never, watch: Watch) => unknown };

export type RequestOf<F> = F extends (request: infer Request, watch: Watch) => unknown
  ? Request
  : never;
export type ResultOf<F> = F extends (...args: never[]) => infer Result ? Awaited<Result> : never;

export type Message =
  | { type: 'call'; id: number; name: string; request: unknown }
  | { type: 'cancel'; id: number }
  | { type: 'progress'; id: number; progress: Progress }
  | { type: 'result'; id: number; result: unknown }
  | { type: 'error'; id: number; name: string; message: string }
  /** A heartbeat: the sender has hung if nothing follows within this time. */
  | { type: 'alive'; patienceMs: number };

export interface Port {
  postMessage(message: Message, options: StructuredSerializeOptions): void;
  addEventListener(type: 'message', listener: (event: MessageEvent<Message>) => void): void;
}

interface Pending extends Watch {
  resolve(result: never): void;
  reject(error: unknown): void;
}

const ERRORS = { InputError, DeviceError, DivergenceError, StorageError, WorkerError };
const PROGRESS_GAP_MS = 100;

const toMove = new WeakMap<object, ArrayBuffer[]>();

/** Marks a request or result so that the buffers in `part` are handed over, and not copied. */
export function moving<T extends object>(value: T, part: unknown = value): T {
  toMove.set(value, [...new Set(buffersIn(part))]);
  return value;
}

function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return value.buffer instanceof ArrayBuffer ? [value.buffer] : [];
  return value && typeof value === 'object' ? Object.values(value).flatMap(buffersIn) : [];
}

export class Peer<Remote extends Service<Remote>> {
  /** Called as a call from the other side begins and ends. */
  onServing: (calls: number) => void = () => {};
  readonly #pending = new Map<number, Pending>();
  readonly #serving = new Map<number, AbortController>();
  #calls = 0;
  #closed: Error | null = null;

  constructor(private readonly port: Port) {}

  serve<Local extends Service<Local>>(service: Local): void {
    this.port.addEventListener('message', ({ data: message }) => {
      if (this.#closed || message.type === 'alive') return;
      if (message.type === 'call') void this.#answer(service, message);
      else if (message.type === 'cancel') this.#serving.get(message.id)?.abort();
      else this.#settle(message);
    });
  }

  /** Cancelling only asks: the call ends when the other side has wound it up. */
  call<Name extends keyof Remote & string>(
    name: Name,
    request: RequestOf<Remote[Name]>,
    watch: Watch = {},
  ): Promise<ResultOf<Remote[Name]>> {
    const id = ++this.#calls;
    const cancel = (): void => this.#post({ type: 'cancel', id });
    watch.signal?.addEventListener('abort', cancel);
    return new Promise<ResultOf<Remote[Name]>>((resolve, reject) => {
      if (this.#closed) throw this.#closed;
      watch.signal?.throwIfAborted();
      this.#pending.set(id, { ...watch, resolve, reject });
      this.#post({ type: 'call', id, name, request }, request);
    }).finally(() => {
      this.#pending.delete(id);
      watch.signal?.removeEventListener('abort', cancel);
    });
  }

  beat(patienceMs: number): void {
    this.#post({ type: 'alive', patienceMs });
  }

  /** Fails every call in progress, and every later one. */
  close(reason: Error): void {
    this.#closed = reason;
    for (const { reject } of this.#pending.values()) reject(reason);
  }

  #post(message: Message, payload?: unknown): void {
    this.port.postMessage(message, { transfer: toMove.get(payload as object) });
  }

  #settle(message: Extract<Message, { type: 'progress' | 'result' | 'error' }>): void {
    const pending = this.#pending.get(message.id);
    if (message.type === 'progress') pending?.onProgress?.(message.progress);
    else if (message.type === 'result') pending?.resolve(message.result as never);
    else pending?.reject(revive(message));
  }

  async #answer<Local extends Service<Local>>(
    service: Local,
    { id, name, request }: Extract<Message, { type: 'call' }>,
  ): Promise<void> {
    const controller = new AbortController();
    let reportedAt = -Infinity;
    const onProgress = (progress: Progress): void => {
      if (performance.now() - reportedAt < PROGRESS_GAP_MS) return;
      reportedAt = performance.now();
      this.#post({ type: 'progress', id, progress });
    };
    this.onServing(this.#serving.set(id, controller).size);
    try {
      const watch = { onProgress, signal: controller.signal };
      const result = await service[name as keyof Local](request as never, watch);
      this.#post({ type: 'result', id, result }, result);
    } catch (error) {
      const kind = error instanceof Error ? error.name : 'Error';
      // A bug's trace does not cross to the other side.
      if (kind !== 'AbortError' && !Object.hasOwn(ERRORS, kind)) console.error(error);
      this.#post({ type: 'error', id, name: kind, message: messageOf(error) });
    } finally {
      this.#serving.delete(id);
      this.onServing(this.#serving.size);
    }
  }
}

function revive({ name, message }: { name: string; message: string }): Error {
  if (Object.hasOwn(ERRORS, name)) return new ERRORS[name as keyof typeof ERRORS](message);
  return name === 'AbortError' ? new DOMException(message, name) : new Error(message);
}
