/** The training loop. */
import { yieldToEvents, type Watch } from '../support/progress.ts';
import { Throttle, Pace } from './pace.ts';
import type { Checkpoint, LossPoint } from '../storage/record.ts';
import type { Learner } from './learner.ts';

const SAVE_GAP_MS = 10_000;
/** A very large model saves less often, so that saving takes about a tenth of the time. */
const SAVE_GAP_PER_COST = 8;
/** Enough to keep a GPU busy, and few enough that a pause is prompt and memory is bounded. */
const STEPS_IN_FLIGHT = 4;

export interface Training extends Watch {
  /** The step to stop at, if it comes before the run's end. */
  until?: number;
  /** Stops after the step in hand, and saves. */
  signal?: AbortSignal;
  /** Resolves once the device has done all the work queued so far, and rejects if it failed. */
  caughtUp(): Promise<void>;
  onLosses(point: LossPoint): void;
  /** Training waits for this, so the weights hold still in it. The pace is null at first. */
  afterStep(secondsPerStep: number | null): Promise<void> | void;
  save?(checkpoint: Checkpoint): Promise<void>;
}

/** Trains, saving on a timer and at the end. If it throws, nothing doubtful has been saved. */
export async function train(run: Learner, training: Training): Promise<void> {
  const until = Math.min(training.until ?? Infinity, run.settings.steps);
  const lossStride = Math.min(10, Math.ceil(run.settings.steps / 400));
  const pace = new Pace();
  const saving = new Throttle(SAVE_GAP_MS, SAVE_GAP_PER_COST);
  const inFlight: Promise<unknown>[] = [];

  const readLosses = async (): Promise<void> => {
    const { step } = run;
    training.onLosses({ step, losses: await run.readLosses() });
  };
  const save = async (): Promise<void> => {
    while (inFlight.length > 0) await inFlight.shift();
    const checkpoint = await run.checkpoint();
    // A device that failed while the weights were read may have given zeros.
    await training.caughtUp();
    await training.save?.(checkpoint);
  };

  try {
    while (run.step < until && !training.signal?.aborted) {
      const start = performance.now();
      if (!(await prepared(run, training))) break;
      run.takeStep();

      // The losses are asked for now and awaited some steps later, so no step waits for them.
      const recorded = run.step % lossStride === 0 || run.step === 1 || run.step === until;
      const done = Promise.all([training.caughtUp(), recorded && readLosses()]);
      done.catch(() => {}); // It is thrown where it is awaited.
      if (inFlight.push(done) > STEPS_IN_FLIGHT) await inFlight.shift();

      const { secondsPerStep } = pace;
      await yieldToEvents();
      if (training.save && saving.due && run.step < until) await saving.perform(save);
      await training.afterStep(secondsPerStep);
      pace.note(performance.now() - start);
    }
    await save();
  } finally {
    await Promise.allSettled(inFlight);
  }
}

/** False if it was cancelled, which must not cost the steps already taken. */
async function prepared(run: Learner, watch: Watch): Promise<boolean> {
  try {
    await run.prepareStep(watch);
    return true;
  } catch (error) {
    if (watch.signal?.aborted) return false;
    throw error;
  }
}
