/**
 * Queues kernels, as a GPU does. Helpers start on them while this thread is still busy in TF.js,
 * and it joins them when it needs a result. Even one thread gains, since JavaScript and the kernels
 * no longer take turns to empty the caches.
 */
import { KERNEL_PARAMETERS } from '../../generated/kernels.ts';
import { DeviceError } from '../../support/errors.ts';
import { type Invitation, joinPool, type Member, type Queue } from './thread.ts';
import type { Heap } from './heap.ts';
import { type Helper, startHelper } from './helpers.ts';
import { SCRATCH_BYTES } from './sizes.as.ts';

/** A power of two. */
const QUEUE_LENGTH = 2048;
/** In cycles. A smaller piece is done sooner than it is handed over. */
const LEAST_PIECE = 40_000;
/** A tenth of a second, so that a long silence can only mean a lost thread. */
const LARGEST_PIECE = 3e8;
/** Counted in naps and not by the clock, which runs on while a laptop sleeps. */
const NAPS_OF_PATIENCE = 30;
const NAP_MS = 1000;

const NAMES = Object.keys(KERNEL_PARAMETERS);
const NUMBERS = new Map(NAMES.map((name, number) => [name, number]));
const CALL_LENGTH = 2 + Math.max(...Object.values(KERNEL_PARAMETERS).map(({ length }) => length));

function createQueue(shared: boolean): Queue {
  const buffer = (bytes: number): ArrayBufferLike =>
    new (shared ? SharedArrayBuffer : ArrayBuffer)(bytes);
  const ints = (length: number): Int32Array => new Int32Array(buffer(4 * length));
  const calls = new Float64Array(buffer(8 * CALL_LENGTH * QUEUE_LENGTH));
  return {
    kernels: ints(QUEUE_LENGTH),
    calls: Array.from({ length: QUEUE_LENGTH }, (_, i) =>
      calls.subarray(i * CALL_LENGTH, (i + 1) * CALL_LENGTH),
    ),
    after: ints(QUEUE_LENGTH),
    posted: ints(32),
    taken: ints(32),
    done: ints(32),
    bell: ints(32),
    sleepers: ints(32),
    awaited: ints(32),
    trapped: ints(32),
  };
}

export class Pool {
  /** Once a piece is lost no tensor can be trusted, so this pool throws it from then on. */
  failure: DeviceError | undefined;
  readonly queue: Queue;
  readonly #heap: Heap;
  readonly #invitation: Invitation;
  readonly #self: Member;
  #helpers: (Helper & { scratch: number })[] = [];
  /** The cycles of work posted since a helper was last woken. */
  #unannounced = 0;

  constructor(module: WebAssembly.Module, memory: WebAssembly.Memory, heap: Heap) {
    this.queue = createQueue(!(memory.buffer instanceof ArrayBuffer));
    this.#heap = heap;
    const scratch = heap.allocate(SCRATCH_BYTES);
    this.#invitation = { module, memory, names: NAMES, scratch, queue: this.queue };
    this.#self = joinPool(this.#invitation);
  }

  get threads(): number {
    return this.#helpers.length + 1;
  }

  get isIdle(): boolean {
    return this.#self.isIdle();
  }

  /** Rejects if a helper cannot start, and the pool must then be closed. */
  async startHelpers(count: number): Promise<void> {
    while (this.#helpers.length < count) {
      const scratch = this.#heap.allocate(SCRATCH_BYTES);
      this.#helpers.push({ ...startHelper({ ...this.#invitation, scratch }), scratch });
    }
    await Promise.all(this.#helpers.map(({ ready }) => ready));
  }

  /** For a pool that is idle, or whose memory is given up with it. */
  close(): void {
    for (const { stop } of this.#helpers) stop();
    for (const { scratch } of [this.#invitation, ...this.#helpers])
      this.#heap.free(scratch, SCRATCH_BYTES);
  }

  /** No kernel's result depends on where its items are cut, so any number of threads gives the same bits. */
  post(name: string, items: number, cost: number, values: number[]): void {
    const { kernels, calls, after, posted, done, sleepers } = this.queue;
    const kernel = NUMBERS.get(name)!;
    const first = Atomics.load(posted, 0);
    let piece = first;
    for (let from = 0, to; from < items; from = to, piece = (piece + 1) | 0) {
      if (((piece - Atomics.load(done, 0)) | 0) === QUEUE_LENGTH) {
        Atomics.store(posted, 0, piece);
        this.finish();
      }
      to = from + this.#nextPiece(items - from, items, cost);
      const place = piece & (QUEUE_LENGTH - 1);
      kernels[place] = kernel;
      after[place] = first;
      const call = calls[place];
      call[0] = from;
      call[1] = to;
      for (let i = 0; i < values.length; i++) call[2 + i] = values[i];
    }
    Atomics.store(posted, 0, piece);

    // A helper that is awake finds the job by itself, and calls the others.
    this.#unannounced += items * cost;
    if (this.#unannounced < LEAST_PIECE) return;
    this.#unannounced = 0;
    if (Atomics.load(sleepers, 0) === this.#helpers.length) this.#self.wake(1);
  }

  /** Works until all that is queued is done. */
  finish(): void {
    if (!this.failure && !this.isIdle) this.#workToTheEnd();
    const trapped = Atomics.load(this.queue.trapped, 0);
    if (trapped) this.failure ??= new DeviceError(`The kernel ${NAMES[trapped - 1]} failed.`);
    if (this.failure) throw this.failure;
  }

  #workToTheEnd(): void {
    const { awaited, done } = this.queue;
    Atomics.store(awaited, 0, 1);
    let naps = 0;
    for (this.#self.work(); !this.isIdle && naps < NAPS_OF_PATIENCE; this.#self.work()) {
      const before = Atomics.load(done, 0);
      const woken = this.#self.rest(NAP_MS);
      naps = woken || Atomics.load(done, 0) !== before ? 0 : naps + 1;
    }
    Atomics.store(awaited, 0, 0);
    if (!this.isIdle) this.failure = new DeviceError('A processor thread stopped answering.');
  }

  /** Pieces start large and shrink, so that the threads end a job together however fast each is. */
  #nextPiece(left: number, items: number, cost: number): number {
    const { threads } = this;
    if (threads === 1) return left;
    const least = Math.max(LEAST_PIECE / cost, items / (8 * threads));
    if (left < 2 * least && left * cost < LARGEST_PIECE) return left;
    const share = Math.max(least, left / (1.5 * threads));
    return Math.ceil(Math.min(share, LARGEST_PIECE / cost));
  }
}
