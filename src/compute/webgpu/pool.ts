/**
 * Storage buffers, reused by size class so that sentences of many lengths share a few of them.
 *
 * Dispatches run in order, so a released buffer may take the very next one's output. An upload is
 * different: it overtakes commands that are not yet submitted, and needs a buffer that they leave alone.
 */
import { DeviceError } from '../../support/errors.ts';

interface Spare {
  buffer: GPUBuffer;
  /** How many submits had been made when it was released. */
  since: number;
}

const MIB = 2 ** 20;
/** With more than this lying spare, a new buffer replaces spare ones rather than joining them. */
const MOST_SPARE_BYTES = 256 * MIB;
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
  /** By size, the longest unused first. */
  readonly #spares = new Map<number, Spare[]>();
  #submits = 0;

  /** `discard` destroys a buffer, once the submits made so far have reached the device. */
  constructor(device: GPUDevice, discard: (buffer: GPUBuffer) => void) {
    this.#device = device;
    this.#discard = discard;
    const { maxStorageBufferBindingSize, maxBufferSize } = device.limits;
    this.#largest = 16 * Math.floor(Math.min(maxStorageBufferBindingSize, maxBufferSize) / 16);
  }

  acquire(bytes: number, purpose: 'output' | 'upload'): GPUBuffer {
    if (bytes > this.#largest) {
      const [needed, allowed] = [Math.ceil(bytes / MIB), Math.round(this.#largest / MIB)];
      throw new DeviceError(`A tensor needs ${needed} MiB, and this GPU allows ${allowed} MiB.`);
    }
    const size = Math.min(sizeClass(bytes), this.#largest);
    const spares = this.#spares.get(size) ?? [];
    const spare =
      purpose === 'output' ? spares.pop() : spares[0]?.since < this.#submits && spares.shift();
    const buffer = spare ? spare.buffer : this.#create(size);
    this.usedBytes += size;
    return buffer;
  }

  release(buffer: GPUBuffer): void {
    const { size } = buffer;
    this.usedBytes -= size;
    if (!this.#spares.has(size)) this.#spares.set(size, []);
    this.#spares.get(size)?.push({ buffer, since: this.#submits });
  }

  noteSubmit(): void {
    if (++this.#submits % 256 === 0) this.#destroy(this.#submits - PATIENCE, Infinity);
  }

  #create(size: number): GPUBuffer {
    if (this.allocatedBytes - this.usedBytes > MOST_SPARE_BYTES) this.#destroy(this.#submits, size);
    this.allocatedBytes += size;
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    return this.#device.createBuffer({ size, usage: STORAGE | COPY_SRC | COPY_DST });
  }

  /** Destroys about `bytes` of the buffers released before the given submit, oldest first. */
  #destroy(before: number, bytes: number): void {
    const stale = [...this.#spares.values()].flat().filter(({ since }) => since < before);
    const goal = this.allocatedBytes - bytes;
    for (const { buffer } of stale.sort((a, b) => a.since - b.since)) {
      if (this.allocatedBytes <= goal) return;
      this.#spares.get(buffer.size)?.shift();
      this.allocatedBytes -= buffer.size;
      this.#discard(buffer);
    }
  }
}
