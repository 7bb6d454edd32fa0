/** A run on the calling thread that outlives a fault of the GPU, as the page's runs do. */
import type { BackendName } from '../compute/backend.ts';
import { DeviceError, DivergenceError } from '../support/errors.ts';
import { sentence } from '../support/wording.ts';
import { MOST_GPU_FAULTS, replayNotice } from './gpu-faults.ts';
import { openLocally, type Opening } from './local.ts';
import type { Run, TrainOptions } from './run.ts';
import type { RunState } from './state.ts';

export class RecoveringRun {
  /** Replaced after a fault, so work on it goes through `use`. */
  current!: Run;
  readonly #opening: Opening;
  /** What to go back to. A run on the processor never does, and lets go of it. */
  #sound: RunState | null;
  #faults = 0;
  #reopening: Promise<void> | null = null;
  #isDisposed = false;

  static async open(state: RunState, opening: Opening): Promise<RecoveringRun> {
    const run = new RecoveringRun(state, opening);
    await run.#open(opening);
    return run;
  }

  private constructor(state: RunState, { threads, onlyAsked, onNotice }: Opening) {
    this.#sound = state;
    this.#opening = { threads, onlyAsked, onNotice, afterFault: true };
  }

  get step(): number {
    return this.#reopening && this.#sound ? this.#soundStep : this.current.step;
  }

  /** If the GPU lets `job` down, it is called again, with the run as it was at its last checkpoint. */
  async use<T>(job: (run: Run) => Promise<T>): Promise<T> {
    for (;;) {
      if (this.#reopening) await this.#reopening;
      const run = this.current;
      try {
        return await job(run);
      } catch (error) {
        const fault = run.backend.name === 'webgpu' && (await faultBehind(error, run));
        if (this.#isDisposed) throw error;
        // Another job may have met the fault first.
        if (this.#reopening || run !== this.current) continue;
        if (!fault) throw error;
        this.#reopening = this.#reopen(fault);
      }
    }
  }

  /** `optionsFor` is asked anew after each fault. */
  train(optionsFor: (run: Run) => TrainOptions | Promise<TrainOptions>): Promise<void> {
    return this.use(async (run) => {
      const options = await optionsFor(run);
      if (!this.#sound) return run.train(options);
      return run.train({
        ...options,
        onCheckpoint: async (checkpoint) => {
          await options.onCheckpoint?.(checkpoint);
          [this.#sound, this.#faults] = [run.stateAt(checkpoint), 0];
        },
      });
    });
  }

  async dispose(): Promise<void> {
    this.#isDisposed = true;
    if (this.#reopening) await Promise.allSettled([this.#reopening]);
    await this.current.dispose();
  }

  get #soundStep(): number {
    return this.#sound?.checkpoint?.step ?? 0;
  }

  async #open(opening: Opening): Promise<void> {
    try {
      this.current = await openLocally(this.#sound!, opening);
    } catch (error) {
      if (!(error instanceof DeviceError) || opening.backend === 'wasm') throw error;
      return this.#open({ ...opening, afterFault: true, backend: this.#backendAfter(error) });
    }
    if (this.current.backend.name === 'wasm') this.#sound = null;
  }

  async #reopen(fault: DeviceError | DivergenceError): Promise<void> {
    await this.current.dispose();
    await this.#open({ ...this.#opening, backend: this.#backendAfter(fault) });
    this.#reopening = null;
  }

  #backendAfter(fault: DeviceError | DivergenceError): BackendName {
    const [{ name }, step, { onNotice }] = [this.#sound!.record, this.#soundStep, this.#opening];
    if (fault instanceof DivergenceError) {
      onNotice?.(replayNotice(fault, name, step));
      return 'wasm';
    }
    const givenUp = ++this.#faults >= MOST_GPU_FAULTS;
    const where = givenUp ? 'the processor' : 'a new device';
    onNotice?.(`${sentence(fault.message)} "${name}" goes on from step ${step} on ${where}.`);
    return givenUp ? 'wasm' : 'webgpu';
  }
}

/** Once another run has replaced a failed device, this one's tensors fail in other words. */
async function faultBehind(
  error: unknown,
  { backend }: Run,
): Promise<DeviceError | DivergenceError | void> {
  if (error instanceof DeviceError || error instanceof DivergenceError) return error;
  return backend.caughtUp().catch((failure: DeviceError) => failure);
}
