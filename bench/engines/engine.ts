/** What an engine brings to the benchmark. */
import type { Resources } from '../../src/models/model.ts';
import type { Entry } from '../entry.ts';

export interface Stepper {
  /** What it runs on, in words. */
  device: string;
  /** Queues a step, and need not wait for it. */
  step(): unknown;
  /** Waits for every step so far, and gives the last one's loss. */
  finish(): Promise<number>;
}

export type Engine = (entry: Entry, resources: Resources) => Promise<Stepper>;

export function mapValues<Key extends string, From, To>(
  record: Record<Key, From>,
  change: (value: From) => To,
): Record<Key, To> {
  const entries = Object.entries<From>(record).map(([key, value]) => [key, change(value)]);
  return Object.fromEntries(entries);
}
