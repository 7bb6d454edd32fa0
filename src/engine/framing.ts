/** When to stop for a frame: often enough to follow the run, and seldom enough not to slow it. */
import type { Snapshot } from '../evaluation/snapshot.ts';
import { MAX_FRAMES } from '../storage/history.ts';
import { Throttle } from './pace.ts';

const GAP_MS = 400;
/** Training runs this many times as long as encoding a frame's sentences took. */
export const FRAME_GAP_PER_COST = 16;
/** A long run is as lively to watch as a short one, and its history thins itself out. */
const WIDEST_STRIDE = 50;
const FEWEST_STEPS_OVERDUE = 20;

export interface Framing {
  /** `until` is the step at which training is to stop. */
  isDue(step: number, until: number): boolean;
  /** Training waits for this. */
  take(observe: () => Promise<Snapshot>): Promise<void>;
}

/** For a live view, whose frames are measured on another thread. */
export class PacedFraming implements Framing {
  /** The step of the newest frame. */
  step: number | null = null;
  readonly #analyse: (snapshot: Snapshot) => Promise<number>;
  readonly #steps: number;
  readonly #encoding = new Throttle(GAP_MS, FRAME_GAP_PER_COST);
  #analysing = false;
  #restsUntil = 0;
  #lastRestMs = 0;

  /** `analyse` is not waited for. It gives the milliseconds to rest before the next frame. */
  constructor(steps: number, analyse: (snapshot: Snapshot) => Promise<number>) {
    this.#analyse = analyse;
    this.#steps = steps;
  }

  isDue(step: number, until: number): boolean {
    // The frames at both ends are asked for apart, so that the last does not delay the save.
    if (step === 0 || step === until) return false;
    const stride = Math.min(WIDEST_STRIDE, Math.ceil(this.#steps / MAX_FRAMES));
    if (this.#analysing || step % stride !== 0) return false;
    // Most changes come early, and must be seen whatever they cost: 20, 40, 60, 90, ...
    const last = this.step ?? 0;
    if (step - last >= Math.max(FEWEST_STEPS_OVERDUE, Math.min(last / 2, this.#steps / 10))) {
      return true;
    }
    return this.#encoding.due && performance.now() >= this.#restsUntil;
  }

  async take(observe: () => Promise<Snapshot>): Promise<void> {
    await this.#encoding.perform(async () => {
      const snapshot = await observe();
      this.step = snapshot.step;
      this.#analysing = true;
      void this.#analyse(snapshot).then((restMs) => {
        // The lesser of two, since one alone may include a worker's start, or a sleep.
        this.#restsUntil = performance.now() + Math.min(restMs, this.#lastRestMs);
        this.#lastRestMs = restMs;
        this.#analysing = false;
      });
    });
  }
}
