/**
 * A cache whose key is a path of parts. Looking up a string that has been looked up before costs
 * nothing, whereas one key joined from them would be copied and hashed at every dispatch.
 */
export class Trie<Value> {
  value?: Value;
  /** Most places have just one branch, which then needs no map. */
  #firstPart: unknown;
  #first?: Trie<Value>;
  #branches?: Map<unknown, Trie<Value>>;

  at(part: unknown): Trie<Value> {
    if (!this.#first) [this.#firstPart, this.#first] = [part, new Trie()];
    if (part === this.#firstPart) return this.#first;
    let branch = (this.#branches ??= new Map<unknown, Trie<Value>>()).get(part);
    if (!branch) this.#branches.set(part, (branch = new Trie()));
    return branch;
  }
}

/** For WGSL: the same arguments give the very same string, which a trie then finds at once. */
export function remembering<Parts extends unknown[]>(
  write: (...parts: Parts) => string,
): (...parts: Parts) => string {
  const written = new Trie<string>();
  return (...parts) => {
    let place = written;
    for (const part of parts) place = place.at(part);
    return (place.value ??= write(...parts));
  };
}
