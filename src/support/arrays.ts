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
