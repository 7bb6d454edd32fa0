/**
 * A cache whose key is a path of parts. Looking up a string that has been looked up before costs
 * nothing, whereas one key joined from them would be copied and hashed at every dispatch.
 */
export class Trie<Value> {
  value?: Value;
  readonly #branches = new Map<unknown, Trie<Value>>();

  at(part: unknown): Trie<Value> {
    let branch = this.#branches.get(part);
    if (!branch) this.#branches.set(part, (branch = new Trie()));
    return branch;
  }
}
