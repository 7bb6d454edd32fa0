/** Slow work, so that its failure always reaches the user. */
import { useEffect, useEffectEvent, useRef, useState } from 'react';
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

type Settled<Value> = Omit<Outcome<Value>, 'pending'> & { turn: number; key?: string };

/** Works a value out again, `delay` ms after `key` last changed. A null key asks for nothing. */
export function useAsync<Value>(
  key: string | null,
  work: (signal: AbortSignal) => Promise<Value>,
  delay = 0,
): Outcome<Value> {
  const [settled, setSettled] = useState<Settled<Value>>({ turn: 0 });
  const turns = useRef(0);
  const start = useEffectEvent(async (signal: AbortSignal) => work(signal));
  useEffect(() => {
    if (key === null) return undefined;
    const stale = new AbortController();
    const timer = setTimeout(async () => {
      const turn = ++turns.current;
      try {
        const value = await start(stale.signal);
        // A late value is still shown, or a key that changes faster than the work would show none.
        setSettled((last) => (last.turn > turn ? last : { turn, key, value }));
      } catch (error) {
        if (!stale.signal.aborted) setSettled({ turn, key, error: messageOf(error) });
      }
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
