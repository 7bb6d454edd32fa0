/** Training batches of like length. The seed and a count alone decide each, so resuming is exact. */
import { chunked, range } from '../support/arrays.ts';
import { Random } from '../support/random.ts';

/** Batches are sorted by length within a pool of this many: little padding, yet always new mixes. */
const POOL_BATCHES = 40;

export class Batches<Item> {
  /** The place in the data: batches drawn since the run began. */
  drawn = 0;
  readonly #items: readonly Item[];
  readonly #lengths: number[];
  readonly #size: number;
  readonly #seed: number;
  #epoch = { number: -1, batches: [] as number[][] };

  constructor(
    items: readonly Item[],
    lengthOf: (item: Item) => number,
    { size, seed }: { size: number; seed: number },
  ) {
    this.#items = items;
    this.#lengths = items.map(lengthOf);
    this.#size = Math.min(size, items.length);
    this.#seed = seed;
  }

  /** Always of one size. The few items that an epoch leaves over differ from epoch to epoch. */
  next(): Item[] {
    const perEpoch = Math.floor(this.#items.length / this.#size);
    const number = Math.floor(this.drawn / perEpoch);
    if (number !== this.#epoch.number)
      this.#epoch = { number, batches: this.#plan(number, perEpoch) };
    return this.#epoch.batches[this.drawn++ % perEpoch].map((index) => this.#items[index]);
  }

  #plan(epoch: number, batches: number): number[][] {
    const random = new Random(this.#seed, `epoch ${epoch}`);
    const order = random.shuffle(range(this.#items.length)).slice(0, batches * this.#size);
    const sorted = chunked(order, POOL_BATCHES * this.#size).flatMap((pool) =>
      pool.toSorted((a, b) => this.#lengths[a] - this.#lengths[b]),
    );
    return random.shuffle(chunked(sorted, this.#size));
  }
}

/** For encoding and decoding: the indices of all items, in groups of like length within a budget. */
export function groupsOfLikeLength(lengths: readonly number[], tokenBudget: number): number[][] {
  const groups: number[][] = [];
  for (const index of range(lengths.length).toSorted((a, b) => lengths[a] - lengths[b])) {
    const group = groups.at(-1);
    if (group && (group.length + 1) * (lengths[index] + 1) <= tokenBudget) group.push(index);
    else groups.push([index]);
  }
  return groups;
}
