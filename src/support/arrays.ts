/** Tensor values at rest: what checkpoints and safetensors files hold. */
export interface NamedArray {
  shape: number[];
  data: Float32Array;
}

export type NamedArrays = Record<string, NamedArray>;

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

export function chunked<T>(items: readonly T[], size: number): T[][] {
  return range(Math.ceil(items.length / size)).map((i) => items.slice(i * size, (i + 1) * size));
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function tally<T>(items: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export const mean = (values: ArrayLike<number>): number => sum(values) / values.length;

/** One value that is not spoils the sum, which is quicker to take than a look at each. */
export const allFinite = (values: Float32Array): boolean => Number.isFinite(sum(values));
