/** A run that is open in the trainer worker: it trains, answers questions, and reports to the page. */
import type { SampleSentence } from '../../evaluation/frame.ts';
import type { Snapshot } from '../../evaluation/snapshot.ts';
import type { Backend } from '../../compute/backend.ts';
import { observe } from '../../evaluation/observe.ts';
import type { Watch } from '../../support/progress.ts';
import { Framing } from '../../engine/framing.ts';
import { train } from '../../engine/loop.ts';
import type { Checkpoint, LossPoint } from '../../storage/record.ts';
import type { Learner } from '../../engine/learner.ts';
import { moving, type Peer } from '../rpc/peer.ts';

const REPORT_GAP_MS = 200;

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
  readonly run: Learner;
  readonly sample: SampleSentence[];
  readonly #surroundings: Surroundings;
  readonly #readers = new Set<Promise<unknown>>();
  readonly #framing: Framing;
  #points: LossPoint[] = [];
  #secondsLeft: number | null = null;
  #reportedAt = 0;

  constructor(id: string, run: Learner, sample: SampleSentence[], surroundings: Surroundings) {
    this.id = id;
    this.run = run;
    this.sample = sample;
    this.#surroundings = surroundings;
    this.#framing = new Framing(run.settings.steps);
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
          if (run.step < until && this.#framing.isDue(run.step)) await this.observe();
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
    if (this.#framing.step === run.step) return;
    onPace(null);
    this.#report();
    await this.#framing.take(
      async () => {
        const snapshot = await observe(run, sample, losses ?? (await run.readLosses()));
        await backend.caughtUp();
        return snapshot;
      },
      (snapshot) => page.call('analyse', { id, snapshot }),
    );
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
