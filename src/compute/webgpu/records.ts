/**
 * TF.js keeps two records of each tensor in WeakMaps, and filling and collecting those is a good part of
 * a step's JavaScript. Our tensors' ids carry the records themselves.
 */
type Slot = 'engine' | 'backend';

export class DataId implements Record<Slot, unknown> {
  engine: unknown = undefined;
  backend: unknown = undefined;
}

/** In place of a WeakMap, to which it leaves the tensors of other backends. */
export class Records<Value> {
  constructor(
    private readonly slot: Slot,
    private readonly others: WeakMap<object, Value>,
  ) {}

  get(id: object): Value | undefined {
    return id instanceof DataId ? (id[this.slot] as Value) : this.others.get(id);
  }

  has(id: object): boolean {
    return this.get(id) !== undefined;
  }

  set(id: object, value: Value): void {
    if (id instanceof DataId) id[this.slot] = value;
    else this.others.set(id, value);
  }

  delete(id: object): void {
    if (id instanceof DataId) id[this.slot] = undefined;
    else this.others.delete(id);
  }
}
