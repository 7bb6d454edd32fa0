/** Slow work: following it, cancelling it, and letting messages in between its parts. */

export interface Progress {
  /** What is being done, in words for the user: "Encoding sentences". */
  task: string;
  done: number;
  total: number;
}

/** How a caller follows and cancels slow work. */
export interface Watch {
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

/** Before work that cannot be interrupted: says what it is, and gives a cancellation its chance. */
export async function reportProgress(
  watch: Watch,
  task: string,
  done = 0,
  total = 0,
): Promise<void> {
  watch.onProgress?.({ task, done, total });
  await yieldToEvents();
  watch.signal?.throwIfAborted();
}

/**
 * Lets waiting messages and signals be handled. A timer would be throttled in a hidden tab and an
 * animation frame would never come, so a browser yields through a message to itself.
 */
export function yieldToEvents(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof setImmediate === 'function') return void setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
