/**
 * TF.js keeps two records of each tensor in WeakMaps, and filling and collecting those is a good part of
 * a step's JavaScript. Our tensors' ids carry the records themselves.
 */
type Slot = 'engine' | 'backend';

export class DataId implements Record<Slot, unknown> {
  engine: unknown = undefined;
  backend: unknown = undefined;
  /** Its place among the tensors that are not computed yet, if it is one. */
  pending = -1;
}

/** In place of a WeakMap, to which it leaves the tensors of other backends. */
export class Records<Value> {
  constructor(
    private readonly slot: Slot,
    private readonly others: WeakMap<object, Value>,
  ) {}

  get(id: object): Value | undefined {
    if (!(id instanceof DataId)) return this.others.get(id);
    return (this.slot === 'engine' ? id.engine : id.backend) as Value;
  }

  has(id: object): boolean {
    return this.get(id) !== undefined;
  }

  set(id: object, value: Value | undefined): void {
    if (!(id instanceof DataId)) this.others.set(id, value!);
    else if (this.slot === 'engine') id.engine = value;
    else id.backend = value;
  }

  delete(id: object): void {
    if (id instanceof DataId) this.set(id, undefined);
    else this.others.delete(id);
  }
}

/**
 * In place of a Map. One that is filled and emptied all the time leaves a chain of outgrown tables,
 * which keeps all that it ever held alive until the next full collection.
 */
export class Pending<Entry extends { tensor: { dataId: object } }> {
  readonly entries: Entry[] = [];

  get(id: object): Entry | undefined {
    const entry = id instanceof DataId && id.pending >= 0 ? this.entries[id.pending] : undefined;
    // A tensor that has outlived its device still has its place in that device's list.
    return entry?.tensor.dataId === id ? entry : undefined;
  }

  add(entry: Entry): void {
    (entry.tensor.dataId as DataId).pending = this.entries.push(entry) - 1;
  }

  delete(id: object): void {
    if (!this.get(id)) return;
    const [place, last] = [(id as DataId).pending, this.entries.pop()!];
    (last.tensor.dataId as DataId).pending = place;
    if (place < this.entries.length) this.entries[place] = last;
    (id as DataId).pending = -1;
  }
}
