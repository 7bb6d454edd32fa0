/** Gathers dispatches into few submits: one compute pass and one upload of uniforms each. */
import { BufferPool } from './pool.ts';
import { Watchdog } from './watchdog.ts';

export interface Dispatch {
  pipeline: GPUComputePipeline;
  /** Bound in this order, with the uniforms after them. */
  buffers: GPUBuffer[];
  uniforms: Uint32Array;
  groups: readonly number[];
  /** Roughly how many arithmetic operations it takes. */
  cost: number;
}

/** About 100 ms on a weak integrated GPU. Drivers reset one that is busy for 2 s. */
const MOST_COST = 1e10;
/** Few enough that the GPU is at work while the rest of a step is recorded. */
const MOST_DISPATCHES = 64;
const UNIFORM_WORDS = 16384;
/** The 256 bytes that a uniform binding's offset is a multiple of. */
const UNIFORM_ALIGNMENT = 64;

export class Commands {
  readonly pool: BufferPool;
  readonly watchdog: Watchdog;
  readonly #device: GPUDevice;
  readonly #layouts = new WeakMap<GPUComputePipeline, GPUBindGroupLayout>();
  readonly #uniforms = new Uint32Array(UNIFORM_WORDS);
  readonly #uniformBuffer: GPUBuffer;
  #open: { encoder: GPUCommandEncoder; pass: GPUComputePassEncoder } | null = null;
  #pending = { dispatches: 0, cost: 0, words: 0 };

  constructor(device: GPUDevice) {
    this.#device = device;
    this.watchdog = new Watchdog(device);
    this.pool = new BufferPool(device);
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    this.#uniformBuffer = device.createBuffer({ size: this.#uniforms.byteLength, usage });
  }

  dispatch({ pipeline, buffers, uniforms, groups: [x, y, z], cost }: Dispatch): void {
    this.watchdog.throwIfFailed();
    const words = UNIFORM_ALIGNMENT * Math.ceil(uniforms.length / UNIFORM_ALIGNMENT);
    if (this.#pending.words + words > UNIFORM_WORDS) this.submit();
    const pending = this.#pending;
    this.#uniforms.set(uniforms, pending.words);

    const bindings = [
      ...buffers.map((buffer) => ({ buffer })),
      { buffer: this.#uniformBuffer, offset: 4 * pending.words, size: 4 * words },
    ];
    const entries = bindings.map((resource, binding) => ({ binding, resource }));
    const layout = this.#layouts.get(pipeline) ?? pipeline.getBindGroupLayout(0);
    this.#layouts.set(pipeline, layout);
    const pass = this.#pass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, this.#device.createBindGroup({ layout, entries }));
    pass.dispatchWorkgroups(x, y, z);

    pending.words += words;
    pending.cost += cost;
    if (++pending.dispatches >= MOST_DISPATCHES || pending.cost > MOST_COST) this.submit();
  }

  submit(): void {
    if (this.#open) {
      const { queue } = this.#device;
      queue.writeBuffer(this.#uniformBuffer, 0, this.#uniforms, 0, this.#pending.words);
      this.#open.pass.end();
      queue.submit([this.#open.encoder.finish()]);
    }
    this.#open = null;
    this.#pending = { dispatches: 0, cost: 0, words: 0 };
    this.pool.noteSubmit();
  }

  upload(values: Float32Array | Int32Array): GPUBuffer {
    const buffer = this.pool.acquire(values.byteLength, 'upload');
    if (values.length > 0) this.#device.queue.writeBuffer(buffer, 0, values);
    return buffer;
  }

  /** The bytes as they are after the commands given so far, whatever is written later. */
  async download(buffer: GPUBuffer, size: number): Promise<ArrayBuffer> {
    this.submit();
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const staging = this.#device.createBuffer({ size, usage });
    try {
      const encoder = this.#device.createCommandEncoder();
      encoder.copyBufferToBuffer(buffer, 0, staging, 0, size);
      this.#device.queue.submit([encoder.finish()]);
      await this.watchdog.vouchFor(staging.mapAsync(GPUMapMode.READ));
      return staging.getMappedRange().slice(0);
    } finally {
      staging.destroy();
    }
  }

  caughtUp(): Promise<void> {
    this.submit();
    return this.watchdog.vouchFor(this.#device.queue.onSubmittedWorkDone());
  }

  #pass(): GPUComputePassEncoder {
    if (!this.#open) {
      const encoder = this.#device.createCommandEncoder();
      this.#open = { encoder, pass: encoder.beginComputePass() };
      // Whatever is left when the caller next yields starts at once.
      queueMicrotask(() => this.#open && this.submit());
    }
    return this.#open.pass;
  }
}
