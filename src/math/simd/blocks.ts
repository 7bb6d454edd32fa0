/** Matrices in the memory of kernels.as.ts, which is used as a stack. */
import { KERNELS } from '../../generated/analysis.ts';
import { emptyVectors, rowOf, type Vectors } from '../../support/vectors.ts';

const PAGE_BYTES = 65_536;

type Kernel = (...values: number[]) => number;

type Kernels = Record<
  'addProduct' | 'squaredDistance' | 'keepWherePositive' | 'descend' | 'repel',
  Kernel
> & {
  memory: WebAssembly.Memory;
};

let compiled: Kernels | undefined;

/** Compiled at first use, so that a browser without SIMD hears of it from the backend's check. */
export function kernels(): Kernels {
  return (compiled ??= new WebAssembly.Instance(
    new WebAssembly.Module(Uint8Array.from(atob(KERNELS), (letter) => letter.charCodeAt(0))),
  ).exports as Kernels);
}

let top = 0;

/** Every block that `job` makes is gone when it returns, so it must not wait for anything. */
export function withBlocks<T>(job: () => T): T {
  const mark = top;
  try {
    return job();
  } finally {
    top = mark;
  }
}

/** A matrix of zeros, to begin with. */
export class Block {
  readonly rows: number;
  readonly size: number;
  /** The floats from one row to the next. */
  readonly width: number;
  readonly length: number;
  readonly address = top;

  constructor(rows: number, size: number) {
    this.rows = rows;
    this.size = size;
    this.width = 8 * Math.ceil(size / 8);
    this.length = rows * this.width;
    top += 4 * this.length;
    const lacking = top - kernels().memory.buffer.byteLength;
    if (lacking > 0) kernels().memory.grow(Math.ceil(lacking / PAGE_BYTES));
    this.data.fill(0);
  }

  static of(vectors: Vectors): Block {
    const block = new Block(vectors.rows, vectors.size);
    const { data, width } = block;
    for (let row = 0; row < vectors.rows; row++) data.set(rowOf(vectors, row), row * width);
    return block;
  }

  /** Good until the next block is made, which may move the memory. */
  get data(): Float32Array {
    return new Float32Array(kernels().memory.buffer, this.address, this.length);
  }

  toVectors(): Vectors {
    const { rows, size, width, data } = this;
    const vectors = emptyVectors(rows, size);
    for (let row = 0; row < rows; row++) {
      vectors.data.set(data.subarray(row * width, row * width + size), row * size);
    }
    return vectors;
  }

  times(other: Block): Block {
    return this.#product(other, this.rows, this.width, 1);
  }

  transposedTimes(other: Block): Block {
    return this.#product(other, this.size, 1, this.width);
  }

  /** Between two of its rows. */
  squaredDistance(i: number, j: number): number {
    const { address, width } = this;
    return kernels().squaredDistance(address + 4 * i * width, address + 4 * j * width, width);
  }

  /** ReLU, or with the layer's output for a gate, its gradient. In place. */
  keepWherePositive(gate: Block = this): this {
    kernels().keepWherePositive(this.address, gate.address, this.length);
    return this;
  }

  #product(
    { address, rows: depth, size }: Block,
    rows: number,
    down: number,
    along: number,
  ): Block {
    const out = new Block(rows, size);
    kernels().addProduct(this.address, down, along, address, out.address, rows, depth, out.width);
    return out;
  }
}
