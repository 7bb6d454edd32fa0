/** Runs the compiled kernels, on as many threads as a job is worth. */
import { KERNEL_PARAMETERS } from '../../generated/kernels.ts';
import { type Invitation, joinCrew, type Member } from './crew.ts';
import type { Heap } from './heap.ts';
import { type Helper, startHelper } from './helpers.ts';

/** Room for a thread's packed blocks: see `useScratch` in matmul.as.ts. */
const SCRATCH_BYTES = 2 ** 19;
/** Cycles. A smaller piece is done sooner than it is handed over. */
const LEAST_PIECE = 30_000;
/** Spare pieces let a fast core take over from a slow or busy one. */
const PIECES_A_THREAD = 2;

const NAMES = Object.keys(KERNEL_PARAMETERS);
const NUMBERS = new Map(NAMES.map((name, number) => [name, number]));

export class Pool {
  readonly #heap: Heap;
  readonly #invitation: Invitation;
  #self: Member;
  #helpers: (Helper & { scratch: number })[] = [];

  constructor(module: WebAssembly.Module, memory: WebAssembly.Memory, heap: Heap) {
    const Buffer = memory.buffer instanceof ArrayBuffer ? ArrayBuffer : SharedArrayBuffer;
    this.#heap = heap;
    this.#invitation = {
      module,
      memory,
      names: NAMES,
      scratch: heap.allocate(SCRATCH_BYTES),
      counters: new Int32Array(new Buffer(64)),
      job: new Float64Array(new Buffer(256)),
    };
    this.#self = joinCrew(this.#invitation);
  }

  get threads(): number {
    return this.#helpers.length + 1;
  }

  /** Rejects, and leaves one thread, if a helper cannot start. */
  async startHelpers(count: number): Promise<void> {
    this.stopHelpers();
    try {
      while (this.#helpers.length < count) {
        const scratch = this.#heap.allocate(SCRATCH_BYTES);
        this.#helpers.push({ ...startHelper({ ...this.#invitation, scratch }), scratch });
      }
      await Promise.all(this.#helpers.map(({ ready }) => ready));
    } catch (error) {
      this.stopHelpers();
      throw error;
    }
  }

  stopHelpers(): void {
    for (const { stop, scratch } of this.#helpers) {
      stop();
      this.#heap.free(scratch, SCRATCH_BYTES);
    }
    this.#helpers = [];
    // A helper takes a moment to stop, and must not take a piece of a later job with it.
    if (this.#invitation.counters.buffer instanceof ArrayBuffer) return;
    this.#invitation.counters = new Int32Array(new SharedArrayBuffer(64));
    this.#self = joinCrew(this.#invitation);
  }

  /** No kernel's result depends on where the items are cut, so any number of threads gives the same bits. */
  run(name: string, items: number, cost: number, values: number[]): void {
    if (items === 0) return;
    const kernel = NUMBERS.get(name)!;
    const { threads } = this;
    let pieces = Math.min(
      items,
      Math.floor((items * cost) / LEAST_PIECE),
      threads * PIECES_A_THREAD,
    );
    if (pieces > threads) pieces -= pieces % threads;
    if (threads === 1 || pieces < 2) this.#self.runAlone(kernel, items, values);
    else this.#self.runShared(kernel, items, pieces, values);
  }
}
