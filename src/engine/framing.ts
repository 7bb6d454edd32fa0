/** When to stop for a frame: often enough to follow the run, and seldom enough not to slow it. */
import { MAX_FRAMES } from '../storage/history.ts';
import { Chore } from './pace.ts';

const GAP_MS = 400;
/** Training runs this many times as long as encoding a frame's sentences took. */
export const FRAME_GAP_PER_COST = 16;
/** A long run is as lively to watch as a short one, and its history thins itself out. */
const WIDEST_STRIDE = 50;
const FEWEST_STEPS_OVERDUE = 20;

export class Framing {
  /** The step of the newest frame. */
  step: number | null = null;
  readonly #steps: number;
  readonly #encoding = new Chore(GAP_MS, FRAME_GAP_PER_COST);
  #analysing = false;
  #restsUntil = 0;
  #lastRestMs = 0;

  constructor(steps: number) {
    this.#steps = steps;
  }

  isDue(step: number): boolean {
    const stride = Math.min(WIDEST_STRIDE, Math.ceil(this.#steps / MAX_FRAMES));
    if (this.#analysing || step % stride !== 0) return false;
    // Most changes come early, and must be seen whatever they cost: 20, 40, 60, 90, ...
    const last = this.step ?? 0;
    if (step - last >= Math.max(FEWEST_STEPS_OVERDUE, Math.min(last / 2, this.#steps / 10))) {
      return true;
    }
    return this.#encoding.due && performance.now() >= this.#restsUntil;
  }

  /** Waits for `observe`, but not for `analyse`, which gives the time that the analyst should rest. */
  async take<Snapshot extends { step: number }>(
    observe: () => Promise<Snapshot>,
    analyse: (snapshot: Snapshot) => Promise<number>,
  ): Promise<void> {
    await this.#encoding.perform(async () => {
      const snapshot = await observe();
      this.step = snapshot.step;
      this.#analysing = true;
      void analyse(snapshot).then((restMs) => {
        // The lesser of two, since one alone may include the analyst's start, or a sleep.
        this.#restsUntil = performance.now() + Math.min(restMs, this.#lastRestMs);
        this.#lastRestMs = restMs;
        this.#analysing = false;
      });
    });
  }
}
