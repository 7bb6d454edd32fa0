/** The allocator of the one WebAssembly memory: first fit by address, with neighbours merged. */
import { InputError } from '../../support/errors.ts';

export const PAGE_BYTES = 65_536;
/** Blocks start on a cache line and are padded to one, so whole tensors need no tail loop. */
const ALIGNMENT = 64;
/** Left unused at both ends: address 0 means "none", and kernels read a little past a block. */
const MARGIN = PAGE_BYTES;
const LEAST_GROWTH = 16 * 2 ** 20;

const padded = (bytes: number): number => Math.max(1, Math.ceil(bytes / ALIGNMENT)) * ALIGNMENT;
const mebibytes = (bytes: number): string =>
  `${Math.ceil(bytes / 2 ** 20).toLocaleString('en')} MiB`;

export class Heap {
  /** Bytes in live blocks. */
  used = 0;
  readonly #memory: WebAssembly.Memory;
  /** The gaps between blocks, in address order. None touches another, or the top. */
  readonly #gaps: { start: number; end: number }[] = [];
  /** Everything from here up is free. */
  #top = MARGIN;
  #floats: Float32Array;
  #ints: Int32Array;

  constructor(memory: WebAssembly.Memory) {
    this.#memory = memory;
    this.#floats = new Float32Array(memory.buffer);
    this.#ints = new Int32Array(memory.buffer);
  }

  /** The size of the memory, which can never shrink. */
  get reserved(): number {
    return this.#floats.byteLength;
  }

  /** A view that is good until the next allocation. */
  floats(address: number, length: number): Float32Array {
    return this.#floats.subarray(address / 4, address / 4 + length);
  }

  ints(address: number, length: number): Int32Array {
    return this.#ints.subarray(address / 4, address / 4 + length);
  }

  /** The address of a block, whose contents are arbitrary. */
  allocate(bytes: number): number {
    const size = padded(bytes);
    const index = this.#gaps.findIndex(({ start, end }) => end - start >= size);
    let address = this.#top;
    if (index < 0) {
      this.#reach(address + size + MARGIN, size);
      this.#top += size;
    } else {
      const gap = this.#gaps[index];
      address = gap.start;
      gap.start += size;
      if (gap.start === gap.end) this.#gaps.splice(index, 1);
    }
    this.used += size;
    return address;
  }

  free(address: number, bytes: number): void {
    const gaps = this.#gaps;
    const freed = { start: address, end: address + padded(bytes) };
    this.used -= padded(bytes);
    let first = gaps.findLastIndex(({ start }) => start < address) + 1;
    let merged = 0;
    if (first < gaps.length && gaps[first].start === freed.end) {
      freed.end = gaps[first].end;
      merged++;
    }
    if (first > 0 && gaps[first - 1].end === freed.start) {
      freed.start = gaps[--first].start;
      merged++;
    }
    if (freed.end === this.#top) {
      this.#top = freed.start;
      gaps.length = first;
    } else if (merged === 1) gaps[first] = freed;
    else gaps.splice(first, merged, freed);
  }

  #reach(end: number, wanted: number): void {
    const missing = end - this.reserved;
    if (missing <= 0) return;
    if (!this.#grow(Math.max(missing, LEAST_GROWTH)) && !this.#grow(missing)) {
      throw new InputError(
        `Out of memory: ${mebibytes(wanted)} more was needed with ${mebibytes(this.used)} in use, ` +
          'and WebAssembly can have 4 GiB at most. Choose a smaller model or batch.',
      );
    }
    this.#floats = new Float32Array(this.#memory.buffer);
    this.#ints = new Int32Array(this.#memory.buffer);
  }

  #grow(bytes: number): boolean {
    if (this.reserved + bytes > 2 ** 32) return false;
    try {
      this.#memory.grow(Math.ceil(bytes / PAGE_BYTES));
      return true;
    } catch (error) {
      if (error instanceof RangeError) return false;
      throw error;
    }
  }
}
