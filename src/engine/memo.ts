/** What has been timed on this machine, kept for the next visit in the same version of the browser. */
import { platform } from '#platform';
import type { z } from 'zod';
import { sha256Of } from '../support/hash.ts';
import { toJsonBytes, tryJsonBytes } from '../support/json.ts';

export interface Memo<T> {
  recall(): Promise<T | undefined>;
  remember(value: T): Promise<void>;
}

export function memoOf<T>(subject: unknown[], schema: z.ZodType<T>): Memo<T> {
  const key = sha256Of(toJsonBytes([...subject, platform.describe()]));
  const store = platform.paces();
  return {
    async recall() {
      const bytes = await store.read(key);
      return schema.safeParse(bytes && tryJsonBytes(bytes)).data;
    },
    remember: (value) => store.write(key, toJsonBytes(value)),
  };
}
