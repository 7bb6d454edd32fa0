/** Timekeeping for the training loop that a closed lid does not upset. */
import { mean } from '../support/arrays.ts';

export const REMEMBERED_STEPS = 256;
/** A step is taken to have been slept through if it lasts this long, and far longer than most. */
const SLEEP_MS = 5000;
const SLEEP_FACTOR = 20;

/** How long recent steps took, with the saves and frames between them. */
export class Pace {
  readonly #durations: number[] = [];

  note(milliseconds: number): void {
    if (this.#durations.push(milliseconds) > REMEMBERED_STEPS) this.#durations.shift();
  }

  /** Null until there are enough steps to tell. */
  get secondsPerStep(): number | null {
    if (this.#durations.length < 3) return null;
    const sorted = this.#durations.toSorted((a, b) => a - b);
    const longest = Math.max(SLEEP_MS, SLEEP_FACTOR * sorted[sorted.length >> 1]);
    const awake = sorted.filter((duration) => duration <= longest);
    return mean(awake) / 1000;
  }
}

/** Spaces out a recurring job, such as saving, so that it takes a bounded share of the time. */
export class Throttle {
  readonly #minimumGapMs: number;
  readonly #gapPerCost: number;
  #doneAt = performance.now();
  #lastCost = 0;
  #cost = 0;

  constructor(minimumGapMs: number, gapPerCost: number) {
    this.#minimumGapMs = minimumGapMs;
    this.#gapPerCost = gapPerCost;
  }

  get due(): boolean {
    const gap = Math.max(this.#minimumGapMs, this.#gapPerCost * this.#cost);
    return performance.now() - this.#doneAt >= gap;
  }

  async perform(job: () => Promise<void>): Promise<void> {
    const start = performance.now();
    await job();
    this.#doneAt = performance.now();
    // The lesser of two costs, since one alone may span a sleep.
    this.#cost = Math.min(this.#lastCost, this.#doneAt - start);
    this.#lastCost = this.#doneAt - start;
  }
}
