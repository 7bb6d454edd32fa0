/** A TF.js backend that keeps every tensor in one WebAssembly memory, where the kernels run. */
import * as tf from '@tensorflow/tfjs';
import { KERNEL_PARAMETERS } from '../../generated/kernels.ts';
import { sizeOf } from '../shapes.ts';
import type { Heap } from './heap.ts';
import type { Pool } from './pool.ts';

type TensorInfo = tf.TensorInfo;
type DataId = TensorInfo['dataId'];
type Values = tf.backend_util.BackendValues;
type KernelName = keyof typeof KERNEL_PARAMETERS;

/** A tensor stands for its address, and an absent one for 0. */
type Argument = TensorInfo | number | boolean | null | undefined;
type Arguments<Name extends KernelName> = Record<
  (typeof KERNEL_PARAMETERS)[Name][number],
  Argument
>;

/** Every element takes four bytes: a `bool` is kept as the float 0 or 1, ready to multiply by. */
interface Block {
  address: number;
  size: number;
  dtype: tf.DataType;
  references: number;
  /** Whether a kernel has been given its address, and so may still be at work on it. */
  lent: boolean;
}

/** The most memory that may lie idle because the queue has not yet done with it. */
const MOST_RETIRED_BYTES = 64 * 2 ** 20;

export class WasmBackend extends tf.KernelBackend {
  readonly heap: Heap;
  /** Replaced, once it is idle, when the number of threads changes. */
  pool: Pool;
  readonly #blocks = new tf.DataStorage<Block>(this, tf.engine());
  /** What the running TF.js kernel has made. */
  readonly #made: DataId[] = [];
  /** Freed, but not yet for reuse. So a new tensor can always be written to at once. */
  readonly #retired: Block[] = [];
  #retiredBytes = 0;

  constructor(heap: Heap, pool: Pool) {
    super();
    this.heap = heap;
    this.pool = pool;
  }

  /**
   * Queues a WebAssembly kernel over `items` items. `cost` is a guess at the cycles that one item
   * takes, which decides how the items are shared between threads.
   */
  run<Name extends KernelName>(
    name: Name,
    items: number,
    cost: number,
    given: Arguments<Name>,
  ): void {
    const values: number[] = [];
    for (const parameter of KERNEL_PARAMETERS[name]) {
      const value = (given as Record<string, Argument>)[parameter] ?? 0;
      values.push(typeof value === 'object' ? this.addressOf(value) : Number(value));
    }
    this.pool.post(name, items, cost, values);
  }

  /** Computes all that is queued. */
  finish(): void {
    this.pool.finish();
    for (const { address, size } of this.#retired.splice(0)) this.heap.free(address, 4 * size);
    this.#retiredBytes = 0;
  }

  /** The body of a TF.js kernel. It may return an input as it is; what it made and did not return is freed. */
  scope<Result>(work: () => Result, outputsOf: (result: Result) => TensorInfo[]): Result {
    const before = this.#made.length;
    try {
      const result = work();
      for (const { dataId } of outputsOf(result)) this.incRef(dataId);
      return result;
    } finally {
      while (this.#made.length > before) this.disposeData(this.#made.pop()!);
    }
  }

  /** A tensor with arbitrary contents, inside a `scope`. */
  make(shape: number[], dtype: tf.DataType = 'float32'): TensorInfo {
    const dataId = {};
    this.#allocate(dataId, shape, dtype, 1);
    this.#made.push(dataId);
    return { dataId, shape, dtype };
  }

  makeFrom(values: ArrayLike<number>, dtype: tf.DataType): TensorInfo {
    const tensor = this.make([values.length], dtype);
    this.view(tensor).set(values);
    return tensor;
  }

  addressOf({ dataId }: TensorInfo, index = 0): number {
    const block = this.#blocks.get(dataId);
    block.lent = true;
    return block.address + 4 * index;
  }

  /** A tensor's elements in place, good until the next tensor is made. It waits for kernels. */
  view({ dataId }: Pick<TensorInfo, 'dataId'>): Float32Array | Int32Array {
    const { address, size, dtype, lent } = this.#blocks.get(dataId);
    if (lent) this.finish();
    return dtype === 'int32' ? this.heap.ints(address, size) : this.heap.floats(address, size);
  }

  #allocate(dataId: DataId, shape: number[], dtype: tf.DataType, references: number): void {
    if (dtype === 'string' || dtype === 'complex64')
      throw new Error(`The wasm backend has no ${dtype} tensors.`);
    const size = sizeOf({ shape });
    const retired = this.#retiredBytes;
    if (retired > 0 && retired + 4 * size > MOST_RETIRED_BYTES) this.finish();
    const address = this.heap.allocate(4 * size);
    this.#blocks.set(dataId, { address, size, dtype, references, lent: false });
  }

  override write(values: Values, shape: number[], dtype: tf.DataType): DataId {
    const dataId = {};
    this.move(dataId, values, shape, dtype, 1);
    return dataId;
  }

  override move(
    dataId: DataId,
    values: Values,
    shape: number[],
    dtype: tf.DataType,
    references: number,
  ): void {
    this.#allocate(dataId, shape, dtype, references);
    this.view({ dataId }).set(values as tf.TypedArray);
  }

  override readSync(dataId: DataId): Values {
    const view = this.view({ dataId });
    return this.#blocks.get(dataId).dtype === 'bool' ? new Uint8Array(view) : view.slice();
  }

  override async read(dataId: DataId): Promise<Values> {
    return this.readSync(dataId);
  }

  override refCount(dataId: DataId): number {
    return this.#blocks.has(dataId) ? this.#blocks.get(dataId).references : 0;
  }

  override incRef(dataId: DataId): void {
    this.#blocks.get(dataId).references++;
  }

  override disposeData(dataId: DataId, force = false): boolean {
    if (!this.#blocks.has(dataId)) return true;
    const block = this.#blocks.get(dataId);
    if (--block.references > 0 && !force) return false;
    this.#blocks.delete(dataId);
    if (block.lent && !this.pool.isIdle) {
      this.#retired.push(block);
      this.#retiredBytes += 4 * block.size;
    } else this.heap.free(block.address, 4 * block.size);
    return true;
  }

  override numDataIds(): number {
    return this.#blocks.numDataIds();
  }

  override memory(): { unreliable: boolean; heapUsed: number; heapReserved: number } {
    return { unreliable: false, heapUsed: this.heap.used, heapReserved: this.heap.reserved };
  }

  override async time(work: () => void): Promise<tf.BackendTimingInfo> {
    this.finish();
    const start = performance.now();
    work();
    this.finish();
    return { kernelMs: performance.now() - start };
  }

  override floatPrecision(): 32 {
    return 32;
  }

  override dispose(): void {
    this.pool.close();
  }
}
