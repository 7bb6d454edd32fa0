/** Times entries against each other. They take turns, so that a noisy moment costs them all alike. */
import { setTimeout as rest } from 'node:timers/promises';
import { messageOf } from '../src/support/errors.ts';
import type { Entry, Lane, Lap, Request, Row } from './entry.ts';

const ROUNDS = 9;
/** A lap is as many steps as fit in this time, and at least one. */
const LAP_MS = 400;
const MOST_STEPS = 32;
/** An entry that has been timed for this long sits out the other rounds. */
const PATIENCE_MS = 10_000;
/** Idle threads spin for a moment before they sleep. */
const REST_MS = 100;

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

class Runner {
  readonly #entry: Entry;
  readonly #laps: Lap[] = [];
  #lane?: Lane;
  #device?: string;
  #error?: string;
  #firstLoss = NaN;
  #steps = 1;

  constructor(entry: Entry) {
    this.#entry = entry;
  }

  /** Opens the entry and takes the first step, which compiles. */
  start(openLane: (entry: Entry) => Promise<Lane>): Promise<void> {
    return this.#attempt(async () => {
      this.#lane = await openLane(this.#entry);
      this.#device = (await this.#ask<{ device: string }>({ open: this.#entry })).device;
      this.#firstLoss = (await this.#ask<Lap>({ steps: 1 })).loss;
    });
  }

  async takeTurn(): Promise<void> {
    const spent = this.#laps.reduce((sum, { ms }) => sum + ms, 0);
    if (this.#error || (spent > PATIENCE_MS && !this.#complaint())) return;
    await rest(REST_MS);
    await this.#attempt(async () => {
      const lap = await this.#ask<Lap>({ steps: this.#steps });
      this.#laps.push(lap);
      this.#steps = Math.max(1, Math.min(MOST_STEPS, Math.round(LAP_MS / lap.ms)));
    });
  }

  async finish(): Promise<Row> {
    await this.#lane?.close();
    const { workload, engine, backend } = this.#entry;
    const names = { workload: workload.name, engine, backend };
    const error = this.#error ?? this.#complaint();
    if (error) return { ...names, ms: null, dispatches: null, hostMs: null, error };
    const typical = (key: 'ms' | 'hostMs'): number =>
      Number(median(this.#laps.map((lap) => lap[key])).toFixed(2));
    const { dispatches, loss } = this.#laps.at(-1)!;
    return {
      ...names,
      ms: typical('ms'),
      dispatches: dispatches === null ? null : Math.round(dispatches),
      hostMs: typical('hostMs'),
      device: this.#device,
      firstLoss: this.#firstLoss,
      lastLoss: loss,
    };
  }

  #complaint(): string | undefined {
    const [first, last] = [this.#firstLoss, this.#laps.at(-1)?.loss ?? NaN];
    // Zeros are what a failed GPU command leaves behind.
    if (!(last > 0 && first < Infinity)) return `It gave ${first}, and then ${last}.`;
    const { workload } = this.#entry;
    if (workload.name === 'minilm-encode' || 'rewrite' in workload || last < first)
      return undefined;
    return `The loss did not fall: ${first} at first, ${last} at last.`;
  }

  async #ask<Answer>(request: Request): Promise<Answer> {
    const reply = await this.#lane!.ask(request);
    if ('error' in reply) throw new Error(reply.error);
    return reply as Answer;
  }

  async #attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.#error = messageOf(error);
    }
  }
}

/** A row for each entry, with the median of its laps or with what went wrong. */
export async function race(
  entries: Entry[],
  openLane: (entry: Entry) => Promise<Lane>,
): Promise<Row[]> {
  const runners = entries.map((entry) => new Runner(entry));
  for (const runner of runners) await runner.start(openLane);
  for (let round = 0; round < ROUNDS; round++) {
    for (const runner of runners) await runner.takeTurn();
  }
  return Promise.all(runners.map((runner) => runner.finish()));
}
