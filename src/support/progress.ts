import { yieldToEvents } from './yield.ts';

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
