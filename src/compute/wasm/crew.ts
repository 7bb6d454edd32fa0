/**
 * How threads share a kernel's work. The caller posts a job of a few pieces; then it and the helpers
 * take pieces until none is left. Only pieces are waited for, never threads, so a helper that the
 * system has put aside holds nobody up.
 */

/** The compiled kernels. Each works on the items in [from, to). */
type Kernel = (from: number, to: number, ...rest: number[]) => void;

/** All that a thread needs to join in. It can be posted to a worker. */
export interface Invitation {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  /** The kernels, in the order in which jobs number them. */
  names: string[];
  /** The address of this thread's own part of the heap. */
  scratch: number;
  /** Pieces not yet taken, pieces not yet finished, and whether one has failed. */
  counters: Int32Array;
  /** The kernel's number, items, pieces, the number of arguments, and the arguments. */
  job: Float64Array;
}

export interface Member {
  /** Does all of a kernel's work on this thread. */
  runAlone(kernel: number, items: number, values: number[]): void;
  /** Shares it with the helpers, and returns once it is done. */
  runShared(kernel: number, items: number, pieces: number, values: number[]): void;
  /** Makes this thread a helper, for good. */
  serve(): never;
}

/** Under Node a helper is started from this function's text, so it uses nothing outside itself. */
export function joinCrew({ module, memory, names, scratch, counters, job }: Invitation): Member {
  const [UNTAKEN, UNFINISHED, FAILED] = [0, 1, 2];
  // About 0.2 ms: long enough to bridge the gap between two kernels, and no burden on a busy machine.
  const SPINS = 20_000;

  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  (exports.useScratch as (address: number) => void)(scratch);
  const kernels = names.map((name) => exports[name] as Kernel);

  // Methods, since bundlers wrap named inner functions in a call to a helper of their own.
  const thread = {
    awaitChange(counter: number, value: number): void {
      for (let spin = 0; spin < SPINS; spin++)
        if (Atomics.load(counters, counter) !== value) return;
      Atomics.wait(counters, counter, value);
    },

    takePieces(): void {
      // The job is read only once a piece is taken: it cannot change while that is unfinished.
      for (let left; (left = Atomics.sub(counters, UNTAKEN, 1)) > 0;) {
        const [kernel, items, pieces, count] = job;
        const from = Math.floor((items * (pieces - left)) / pieces);
        const to = Math.floor((items * (pieces - left + 1)) / pieces);
        try {
          kernels[kernel](from, to, ...job.subarray(4, 4 + count));
        } catch {
          Atomics.store(counters, FAILED, 1);
        }
        if (Atomics.sub(counters, UNFINISHED, 1) === 1) Atomics.notify(counters, UNFINISHED);
      }
    },
  };

  return {
    runAlone(kernel, items, values) {
      kernels[kernel](0, items, ...values);
    },

    runShared(kernel, items, pieces, values) {
      job.set([kernel, items, pieces, values.length, ...values]);
      Atomics.store(counters, UNFINISHED, pieces);
      Atomics.store(counters, UNTAKEN, pieces);
      Atomics.notify(counters, UNTAKEN, pieces - 1);
      thread.takePieces();
      for (let left; (left = Atomics.load(counters, UNFINISHED)) > 0;)
        thread.awaitChange(UNFINISHED, left);
      if (Atomics.exchange(counters, FAILED, 0))
        throw new Error(`The kernel ${names[kernel]} failed.`);
    },

    serve() {
      for (;;) {
        const untaken = Atomics.load(counters, UNTAKEN);
        if (untaken > 0) thread.takePieces();
        else thread.awaitChange(UNTAKEN, untaken);
      }
    },
  };
}
