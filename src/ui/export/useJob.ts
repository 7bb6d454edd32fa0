/** Slow work that the user starts and can cancel. It is cancelled when its component goes. */
import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../support/errors.ts';
import type { Progress, Watch } from '../../support/progress.ts';

export interface Job {
  /** Null unless it is running. */
  progress: Progress | null;
  error: string | null;
  start(task: string, work: (watch: Required<Watch>) => Promise<unknown>): void;
  cancel(): void;
}

export function useJob(): Job {
  const [progress, setProgress] = useState<Progress | null>(null);
  const [error, setError] = useState<string | null>(null);
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);

  const start: Job['start'] = async (task, work) => {
    running.current?.abort();
    const { signal } = (running.current = new AbortController());
    const show = (latest: Progress | null): void => {
      if (!signal.aborted) setProgress(latest);
    };
    setError(null);
    show({ task, done: 0, total: 0 });
    try {
      await work({ signal, onProgress: show });
    } catch (cause) {
      if (!signal.aborted) setError(messageOf(cause));
    }
    show(null);
  };
  const cancel = (): void => {
    running.current?.abort();
    setProgress(null);
  };
  return { progress, error, start, cancel };
}
