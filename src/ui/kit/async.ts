/** Slow work, so that its failure always reaches the user. */
import { useEffect, useEffectEvent, useState } from 'react';
import { studio } from '../../studio/studio.ts';
import { messageOf } from '../../support/errors.ts';

/** Does something that a user asked for, and posts a notice if it fails. */
export function attempt(work: () => unknown): void {
  (async () => work())().catch((error: unknown) =>
    studio.notify({ tone: 'error', text: messageOf(error) }),
  );
}

export interface Outcome<Value> {
  /** The last value, which stays while the next is worked out. */
  value?: Value;
  error?: string;
  pending: boolean;
}

/** Works a value out again, `delay` ms after `key` last changed. A null key asks for nothing. */
export function useAsync<Value>(
  key: string | null,
  work: (signal: AbortSignal) => Promise<Value>,
  delay = 0,
): Outcome<Value> {
  const [settled, setSettled] = useState<{ key?: string; value?: Value; error?: string }>({});
  const start = useEffectEvent(async (signal: AbortSignal) => work(signal));
  useEffect(() => {
    if (key === null) return undefined;
    const stale = new AbortController();
    const timer = setTimeout(async () => {
      const outcome = await start(stale.signal).then(
        (value) => ({ value }),
        (error: unknown) => ({ error: messageOf(error) }),
      );
      if (!stale.signal.aborted) setSettled({ key, ...outcome });
    }, delay);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  }, [key, delay]);

  if (key === null) return { pending: false };
  const pending = settled.key !== key;
  return { value: settled.value, error: pending ? undefined : settled.error, pending };
}
