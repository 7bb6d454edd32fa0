/** Deadlines that a closed lid does not upset. */

const TICK_MS = 100;

/**
 * Calls `onTick` with the milliseconds that have passed, until the function that it gives is called.
 * A tick that comes very late was slept through or held up, and counts for little.
 */
export function whileAwake(onTick: (milliseconds: number) => void): () => void {
  let tickedAt = performance.now();
  const timer = setInterval(() => {
    const passed = performance.now() - tickedAt;
    tickedAt += passed;
    onTick(Math.min(passed, 10 * TICK_MS));
  }, TICK_MS);
  return () => clearInterval(timer);
}

/** Rejects with what `late` gives if the work has not settled in time. The work itself goes on. */
export function within<T>(milliseconds: number, work: Promise<T>, late: () => Error): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = whileAwake((passed) => {
      if ((milliseconds -= passed) > 0) return;
      stop();
      reject(late());
    });
    work.finally(stop).then(resolve, reject);
  });
}
