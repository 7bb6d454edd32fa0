/**
 * How threads work through the queue. A job is cut into pieces, which any thread may take once all
 * earlier jobs are done. Only pieces are waited for, never threads, so a helper that the system has
 * put aside between two pieces holds nobody up.
 */

/** One number that threads share, on a cache line of its own. */
type Counter = Int32Array;

/** A ring of pieces. Pieces are numbered without end, and their numbers wrap round at 2³². */
export interface Queue {
  /** For each place in the ring: the kernel, and its arguments from `from` and `to` on. */
  kernels: Int32Array;
  calls: Float64Array[];
  /** How many pieces must be done before this one starts. */
  after: Int32Array;
  posted: Counter;
  taken: Counter;
  done: Counter;
  /** Changes whenever sleepers should look at the queue again. */
  bell: Counter;
  sleepers: Counter;
  /** 1 while the thread that posts is waiting for the queue to run empty. */
  awaited: Counter;
  /** The number of a kernel that trapped, plus one. */
  trapped: Counter;
}

/** All that a thread needs to join in. It can be posted to a worker. */
export interface Invitation {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  /** The kernels, in the order in which the queue numbers them. */
  names: string[];
  /** The address of this thread's own part of the heap. */
  scratch: number;
  queue: Queue;
}

export interface Member {
  /** Whether every piece is done. */
  isIdle(): boolean;
  /** Takes pieces for as long as there is one that may start. */
  work(): void;
  /** Waits for something to do, or for the end that is awaited. False if the time ran out. */
  rest(milliseconds: number): boolean;
  wake(threads: number): void;
  /** Makes this thread a helper, for good. */
  serve(): never;
}

/** A helper is started from this function's text, so it uses nothing outside itself. */
export function joinPool({ module, memory, names, scratch, queue }: Invitation): Member {
  // About what it costs to fall asleep and be woken, and so the most that is worth wasting.
  const SPIN_MS = 0.1;
  const { kernels, calls, after, posted, taken, done, bell, sleepers, awaited, trapped } = queue;
  const ring = calls.length - 1;
  let isPoster = true;

  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  (exports.useScratch as (address: number) => void)(scratch);
  const compiled = names.map((name) => exports[name] as (...call: number[]) => void);

  // Methods, since bundlers wrap named inner functions in a call to a helper of their own.
  const thread = {
    isIdle(): boolean {
      return Atomics.load(done, 0) === Atomics.load(posted, 0);
    },

    mayStart(piece: number): boolean {
      if (piece === Atomics.load(posted, 0)) return false;
      return ((Atomics.load(done, 0) - after[piece & ring]) | 0) >= 0;
    },

    hasNews(): boolean {
      if (thread.mayStart(Atomics.load(taken, 0))) return true;
      return isPoster && thread.isIdle();
    },

    wake(threads: number): void {
      if (Atomics.load(sleepers, 0) === 0) return;
      Atomics.add(bell, 0, 1);
      Atomics.notify(bell, 0, threads);
    },

    work(): void {
      for (let piece; thread.mayStart((piece = Atomics.load(taken, 0)));) {
        const next = (piece + 1) | 0;
        if (Atomics.compareExchange(taken, 0, piece, next) !== piece) continue;
        // Each thread that joins a job calls two more, so none has to wake them all.
        if (thread.mayStart(next)) thread.wake(2);
        try {
          Reflect.apply(compiled[kernels[piece & ring]], null, calls[piece & ring]);
        } catch {
          Atomics.store(trapped, 0, kernels[piece & ring] + 1);
        }
        Atomics.add(done, 0, 1);
        if (Atomics.load(awaited, 0) && thread.isIdle()) thread.wake(Infinity);
      }
    },

    rest(milliseconds: number): boolean {
      const bedtime = performance.now() + SPIN_MS;
      while (performance.now() < bedtime) if (thread.hasNews()) return true;
      // Counted as a sleeper before the last look, so that whoever brings news after it rings.
      Atomics.add(sleepers, 0, 1);
      const rung = Atomics.load(bell, 0);
      const woken = thread.hasNews() || Atomics.wait(bell, 0, rung, milliseconds) !== 'timed-out';
      Atomics.sub(sleepers, 0, 1);
      return woken;
    },

    serve(): never {
      isPoster = false;
      for (;;) {
        thread.work();
        thread.rest(Infinity);
      }
    },
  };
  return thread;
}
