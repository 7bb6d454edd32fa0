/**
 * Storage buffers, reused by size class so that sentences of many lengths share a few of them.
 *
 * Dispatches run in order, so a released buffer may take the very next one's output. An upload is
 * different: it overtakes commands that are not yet submitted, and needs a buffer that they leave alone.
 *
 * Of the spare buffers, the first made is taken first. A step then gets the buffers that the last step
 * of its shape had, and so finds its bind groups made.
 */
import { bisector } from 'd3-array';
import { DeviceError } from '../../support/errors.ts';

type Purpose = 'output' | 'upload';

interface Pooled {
  buffer: GPUBuffer;
  /** Kept here, since asking the buffer crosses into the browser. */
  size: number;
  serial: number;
  /** Where it lies when it is spare, among others of its size and purpose, the first made last. */
  shelf: Pooled[];
  /** How many submits had been made when it was last released. */
  since: number;
}

const bySerial = bisector(({ serial }: Pooled) => -serial);

const MIB = 2 ** 20;
/** With more than this lying spare, a new buffer replaces spare ones rather than joining them. */
const MOST_SPARE_BYTES = 256 * MIB;
const LARGE_BYTES = MIB / 8;
/** A buffer that nobody has wanted for this many submits goes back to the system. */
const PATIENCE = 4096;

/** Four classes to each doubling, so at most a fifth of a buffer is wasted. */
function sizeClass(bytes: number): number {
  const grain = Math.max(256, 2 ** (Math.floor(Math.log2(bytes)) - 2));
  return grain * Math.max(1, Math.ceil(bytes / grain));
}

export class BufferPool {
  allocatedBytes = 0;
  usedBytes = 0;
  readonly #device: GPUDevice;
  readonly #largest: number;
  readonly #discard: (buffer: GPUBuffer) => void;
  readonly #pooled = new Map<GPUBuffer, Pooled>();
  readonly #shelves: Record<Purpose, Map<number, Pooled[]>> = {
    output: new Map(),
    upload: new Map(),
  };
  #made = 0;
  #submits = 0;

  /** `discard` destroys a buffer, once the submits made so far have reached the device. */
  constructor(device: GPUDevice, discard: (buffer: GPUBuffer) => void) {
    this.#device = device;
    this.#discard = discard;
    const { maxStorageBufferBindingSize, maxBufferSize } = device.limits;
    this.#largest = 16 * Math.floor(Math.min(maxStorageBufferBindingSize, maxBufferSize) / 16);
  }

  acquire(bytes: number, purpose: Purpose): GPUBuffer {
    if (bytes > this.#largest) {
      const [needed, allowed] = [Math.ceil(bytes / MIB), Math.round(this.#largest / MIB)];
      throw new DeviceError(`A tensor needs ${needed} MiB, and this GPU allows ${allowed} MiB.`);
    }
    const size = Math.min(sizeClass(bytes), this.#largest);
    const pooled = this.#take(size, purpose) ?? this.#create(size, purpose);
    this.usedBytes += pooled.size;
    return pooled.buffer;
  }

  release(buffer: GPUBuffer): void {
    const pooled = this.#pooled.get(buffer)!;
    this.usedBytes -= pooled.size;
    pooled.since = this.#submits;
    pooled.shelf.splice(bySerial.left(pooled.shelf, -pooled.serial), 0, pooled);
  }

  noteSubmit(): void {
    if (++this.#submits % 256 === 0) this.#destroy(this.#submits - PATIENCE, Infinity);
  }

  #take(size: number, purpose: Purpose): Pooled | undefined {
    const shelves = this.#shelves[purpose];
    if (purpose === 'upload') {
      const shelf = shelves.get(size) ?? [];
      const place = shelf.findLastIndex(({ since }) => since < this.#submits);
      return place < 0 ? undefined : shelf.splice(place, 1)[0];
    }
    // A large tensor's size follows the batch, and a set of buffers for each would not all be kept.
    const most = size < LARGE_BYTES ? size : 2 * size;
    for (let roomy = size; roomy <= most; roomy = sizeClass(roomy + 1)) {
      const spare = shelves.get(roomy)?.pop();
      if (spare) return spare;
    }
    return undefined;
  }

  #create(size: number, purpose: Purpose): Pooled {
    if (this.allocatedBytes - this.usedBytes > MOST_SPARE_BYTES) this.#destroy(this.#submits, size);
    this.allocatedBytes += size;
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const buffer = this.#device.createBuffer({ size, usage: STORAGE | COPY_SRC | COPY_DST });
    const shelf = this.#shelves[purpose].get(size) ?? [];
    this.#shelves[purpose].set(size, shelf);
    const pooled = { buffer, size, serial: this.#made++, shelf, since: 0 };
    this.#pooled.set(buffer, pooled);
    return pooled;
  }

  /** Destroys about `bytes` of the buffers released before the given submit, oldest first. */
  #destroy(before: number, bytes: number): void {
    const spares = Object.values(this.#shelves).flatMap((shelves) => [...shelves.values()].flat());
    const stale = spares.filter(({ since }) => since < before).sort((a, b) => a.since - b.since);
    const goal = this.allocatedBytes - bytes;
    for (const pooled of stale) {
      if (this.allocatedBytes <= goal) return;
      pooled.shelf.splice(pooled.shelf.indexOf(pooled), 1);
      this.#pooled.delete(pooled.buffer);
      this.allocatedBytes -= pooled.size;
      this.#discard(pooled.buffer);
    }
  }
}
