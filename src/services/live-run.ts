/** A run that is open in the trainer worker: it trains, answers questions, and reports to the page. */
import type { SampleSentence } from '../analysis/frame.ts';
import type { Snapshot } from '../analysis/snapshot.ts';
import type { Backend } from '../compute/backend.ts';
import { observe } from '../evaluation/observe.ts';
import type { Watch } from '../support/progress.ts';
import { MAX_FRAMES } from '../training/history.ts';
import { train } from '../training/loop.ts';
import { Chore } from '../training/pace.ts';
import type { Checkpoint, LossPoint } from '../training/record.ts';
import type { Run } from '../training/run.ts';
import { moving, type Peer } from './peer.ts';

const REPORT_GAP_MS = 200;
const FRAME_GAP_MS = 400;
/** A long run is as lively to watch as a short one, and its history thins itself out. */
const MOST_STEPS_A_FRAME = 50;
/** Training runs this many times as long as encoding a frame's sentences took. */
export const FRAME_GAP_PER_COST = 16;

export type Amount = 'all' | 'step' | 'phase';

/** Where a run has got to. */
export interface Advance {
  id: string;
  step: number;
  nextPhase: string | null;
  secondsLeft: number | null;
  /** The points that are new since the last report. */
  points: LossPoint[];
  /** The newest losses, when they are not those of a point: in mid-step. */
  losses?: Record<string, number>;
}

/** What the page offers to the trainer. */
export interface TrainerHost {
  advanced(advance: Advance): void;
  save(request: { id: string; checkpoint: Checkpoint }): Promise<void>;
  /** Resolves once the frame is made, with the milliseconds that the analyst should then rest. */
  analyse(request: { id: string; snapshot: Snapshot }): Promise<number>;
  userFile(name: string): Promise<Uint8Array | null>;
  deviceFailed(message: string): void;
}

export interface Surroundings {
  page: Peer<TrainerHost>;
  backend: Backend;
  /** Told the time that a step takes while nothing but steps is going on, and null otherwise. */
  onPace(secondsPerStep: number | null): void;
}

export class LiveRun {
  readonly id: string;
  readonly run: Run;
  readonly sample: SampleSentence[];
  readonly #surroundings: Surroundings;
  readonly #readers = new Set<Promise<unknown>>();
  readonly #framing = new Chore(FRAME_GAP_MS, FRAME_GAP_PER_COST);
  #points: LossPoint[] = [];
  #secondsLeft: number | null = null;
  #reportedAt = 0;
  #observedStep: number | null = null;
  #analystReadyAt = 0;

  constructor(id: string, run: Run, sample: SampleSentence[], surroundings: Surroundings) {
    this.id = id;
    this.run = run;
    this.sample = sample;
    this.#surroundings = surroundings;
  }

  get nextPhase(): string | null {
    return this.run.finished ? null : this.run.nextPhase;
  }

  /** Training holds still until the job is done. Jobs do not wait for each other. */
  async read<T>(job: () => Promise<T>): Promise<T> {
    const reading = job();
    this.#readers.add(reading);
    try {
      return await reading;
    } finally {
      this.#readers.delete(reading);
    }
  }

  async train(amount: Amount, watch: Watch): Promise<void> {
    const { id, run } = this;
    const { page, backend, onPace } = this.#surroundings;
    await this.#readersDone();
    const until = amount === 'all' ? run.settings.steps : run.step + 1;
    if (amount === 'phase' && !(await this.#takePhase(watch))) return;

    const frameGap = Math.min(MOST_STEPS_A_FRAME, Math.ceil(run.settings.steps / MAX_FRAMES));
    const timedPhases = new Set<string>();
    try {
      await train(run, {
        until,
        signal: watch.signal,
        onProgress(progress) {
          onPace(null);
          watch.onProgress?.(progress);
        },
        caughtUp: () => backend.caughtUp(),
        onLosses: (point) => this.#points.push(point),
        afterStep: async (secondsPerStep) => {
          this.#secondsLeft = secondsPerStep && secondsPerStep * (until - run.step);
          if (performance.now() - this.#reportedAt > REPORT_GAP_MS) this.#report();
          const wanted = run.step % frameGap === 0 && run.step < until;
          const affordable = this.#framing.due && performance.now() >= this.#analystReadyAt;
          if (wanted && affordable) await this.observe();
          await this.#readersDone();
          // A phase that has not come up before may be far slower than those that have.
          onPace(timedPhases.has(run.nextPhase) ? secondsPerStep : null);
          timedPhases.add(run.nextPhase);
        },
        save: (checkpoint) => {
          this.#report();
          return page.call('save', moving({ id, checkpoint }));
        },
      });
    } finally {
      onPace(null);
    }
    await this.observe();
  }

  /** Hands the analyst what it needs for a frame, and does not wait for the frame. */
  async observe(losses?: Record<string, number>): Promise<void> {
    const { id, run, sample } = this;
    const { page, backend, onPace } = this.#surroundings;
    if (this.#observedStep === run.step) return;
    onPace(null);
    this.#report();
    await this.#framing.perform(async () => {
      const snapshot = await observe(run, sample, losses ?? (await run.readLosses()));
      await backend.caughtUp();
      this.#observedStep = snapshot.step;
      this.#analystReadyAt = Infinity;
      void page
        .call('analyse', { id, snapshot })
        .then((restMs) => (this.#analystReadyAt = performance.now() + restMs));
    });
  }

  async dispose(): Promise<void> {
    await this.#readersDone();
    this.run.dispose();
  }

  /** True if that completed a step. */
  async #takePhase(watch: Watch): Promise<boolean> {
    const { run } = this;
    await run.prepareStep(watch);
    run.takePhase();
    const losses = await run.readLosses();
    if (run.betweenSteps) this.#points.push({ step: run.step, losses });
    this.#report(losses);
    return run.betweenSteps;
  }

  #report(losses?: Record<string, number>): void {
    const { id, run, nextPhase } = this;
    const secondsLeft = this.#secondsLeft;
    const advance = { id, step: run.step, nextPhase, secondsLeft, points: this.#points, losses };
    void this.#surroundings.page.call('advanced', advance);
    this.#points = [];
    this.#reportedAt = performance.now();
  }

  async #readersDone(): Promise<void> {
    while (this.#readers.size > 0) await Promise.allSettled(this.#readers);
  }
}
