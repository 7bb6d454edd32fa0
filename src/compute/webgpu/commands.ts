/**
 * Gathers dispatches into few submits: one compute pass and one upload of uniforms each. A submit
 * whose shaders are still being compiled is held back, and so is all that comes after it.
 */
import { messageOf } from '../../support/errors.ts';
import { BindGroups } from './bind-groups.ts';
import { hurryFirefox } from './firefox.ts';
import { type Pipeline, Pipelines } from './pipelines.ts';
import { BufferPool } from './pool.ts';
import { Watchdog } from './watchdog.ts';

export interface Dispatch {
  pipeline: Pipeline;
  /** Bound in this order, with the uniforms after them. */
  buffers: GPUBuffer[];
  uniforms: ArrayLike<number>;
  groups: readonly number[];
  /** Roughly how many arithmetic operations it takes. */
  cost: number;
}

/** About 100 ms on a weak integrated GPU. Drivers reset one that is busy for 2 s. */
const MOST_COST = 1e10;
/** Few enough that the GPU is at work while the rest of a step is recorded. */
const MOST_DISPATCHES = 64;
const UNIFORM_WORDS = 16384;

/** A uniform binding's offset is a multiple of 256 bytes. */
const roomFor = (uniforms: ArrayLike<number>): number => 64 * Math.ceil(uniforms.length / 64);

export class Commands {
  readonly device: GPUDevice;
  readonly pool: BufferPool;
  readonly watchdog: Watchdog;
  readonly pipelines: Pipelines;
  readonly #uniforms = new Uint32Array(UNIFORM_WORDS);
  readonly #uniformBuffer: GPUBuffer;
  readonly #bindGroups: BindGroups;
  readonly #hurry: () => void;
  #open = { dispatches: [] as Dispatch[], cost: 0, words: 0 };
  /** The last thing that is held back, if any is. */
  #held: Promise<void> | null = null;

  constructor(device: GPUDevice, patienceMs: number) {
    this.device = device;
    this.watchdog = new Watchdog(device, patienceMs);
    this.pipelines = new Pipelines(device, this.watchdog);
    this.pool = new BufferPool(device, (buffer) => this.#inTurn(() => buffer.destroy()));
    this.#hurry = hurryFirefox(device, () => this.watchdog.isWaiting);
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    this.#uniformBuffer = device.createBuffer({ size: this.#uniforms.byteLength, usage });
    this.#bindGroups = new BindGroups(device, this.#uniformBuffer);
  }

  dispatch(dispatch: Dispatch): void {
    this.watchdog.throwIfFailed();
    const words = roomFor(dispatch.uniforms);
    if (this.#open.words + words > UNIFORM_WORDS) this.submit();
    const open = this.#open;
    // Whatever is left when the caller next yields starts at once.
    if (open.dispatches.push(dispatch) === 1) queueMicrotask(() => this.submit());
    open.words += words;
    open.cost += dispatch.cost;
    if (open.dispatches.length >= MOST_DISPATCHES || open.cost > MOST_COST) this.submit();
  }

  submit(): void {
    const { dispatches } = this.#open;
    if (dispatches.length > 0) {
      this.#open = { dispatches: [], cost: 0, words: 0 };
      const compiling = dispatches.filter(({ pipeline }) => !pipeline.compiled);
      this.#inTurn(
        () => this.#send(dispatches),
        compiling.map(({ pipeline }) => pipeline.ready),
      );
    }
    this.pool.noteSubmit();
  }

  /** `values` must not be changed afterwards. */
  upload(values: Float32Array | Int32Array): GPUBuffer {
    const buffer = this.pool.acquire(values.byteLength, 'upload');
    if (values.length > 0) this.#inTurn(() => this.device.queue.writeBuffer(buffer, 0, values));
    return buffer;
  }

  /** The bytes as they are after the commands given so far, whatever is written later. */
  async download(buffer: GPUBuffer, size: number): Promise<ArrayBuffer> {
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const staging = this.device.createBuffer({ size, usage });
    try {
      await this.#waitFor(() => {
        const encoder = this.device.createCommandEncoder();
        encoder.copyBufferToBuffer(buffer, 0, staging, 0, size);
        this.device.queue.submit([encoder.finish()]);
        return staging.mapAsync(GPUMapMode.READ);
      });
      return staging.getMappedRange().slice(0);
    } finally {
      staging.destroy();
    }
  }

  caughtUp(): Promise<void> {
    return this.#waitFor(() => this.device.queue.onSubmittedWorkDone());
  }

  /** `ask` is called once all earlier commands have reached the device. */
  #waitFor(ask: () => Promise<unknown>): Promise<void> {
    this.submit();
    const answered = this.watchdog.waitFor(
      new Promise((resolve) => this.#inTurn(() => resolve(this.watchdog.vouchFor(ask())))),
    );
    this.#hurry();
    return answered;
  }

  /** Acts at once if it can, and otherwise after `needs` and all that was held back before. */
  #inTurn(act: () => void, needs: Promise<void>[] = []): void {
    if (!this.#held && needs.length === 0) return act();
    const turn: Promise<void> = Promise.all([this.#held, ...needs])
      .then(() => {
        if (this.#held === turn) this.#held = null;
        this.watchdog.throwIfFailed();
        act();
      })
      .catch((error: unknown) => this.watchdog.fail('The GPU failed', messageOf(error)));
    this.#held = turn;
  }

  #send(dispatches: Dispatch[]): void {
    const { device } = this;
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    let filled = 0;
    for (const { pipeline, buffers, uniforms, groups } of dispatches) {
      const words = roomFor(uniforms);
      this.#uniforms.set(uniforms, filled);
      pass.setPipeline(pipeline.compiled!);
      pass.setBindGroup(0, this.#bindGroups.of(pipeline.layout, buffers, 4 * words), [4 * filled]);
      filled += words;
      pass.dispatchWorkgroups(groups[0], groups[1], groups[2]);
    }
    pass.end();
    device.queue.writeBuffer(this.#uniformBuffer, 0, this.#uniforms, 0, filled);
    device.queue.submit([encoder.finish()]);
    device.queue.onSubmittedWorkDone().then(this.watchdog.noteProgress, () => {});
  }
}
