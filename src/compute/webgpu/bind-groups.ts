/** Keeps bind groups, since making one costs more than all the rest of a dispatch's commands. */
import { Trie } from './trie.ts';

/** Past this many, most are of buffers that have been destroyed, and all are forgotten. */
const MOST_KEPT = 2 ** 14;

export class BindGroups {
  #kept = new Trie<GPUBindGroup>();
  #count = 0;

  constructor(
    private readonly device: GPUDevice,
    private readonly uniforms: GPUBuffer,
  ) {}

  /** The buffers, and after them this many bytes of uniforms, at an offset that the dispatch gives. */
  of(layout: GPUBindGroupLayout, buffers: GPUBuffer[], uniformBytes: number): GPUBindGroup {
    if (this.#count === MOST_KEPT) [this.#kept, this.#count] = [new Trie(), 0];
    let place = this.#kept.at(layout).at(uniformBytes);
    for (const buffer of buffers) place = place.at(buffer);
    if (place.value) return place.value;

    this.#count++;
    const entries = [
      ...buffers.map((buffer) => ({ buffer })),
      { buffer: this.uniforms, size: uniformBytes },
    ].map((resource, binding) => ({ binding, resource }));
    return (place.value = this.device.createBindGroup({ layout, entries }));
  }
}
