/** `embedding` in WGSL. */
import { sizeOf } from '../../shapes.ts';
import type { Gpu } from '../../webgpu/gpu.ts';
import { eachElement } from '../../webgpu/jobs.ts';
import { EMBEDDING } from './op.ts';

const WORDS_PER_GROUP = 16;
const LANES = 64;

/**
 * WGSL has no atomic floats, so every element of the gradient has one owner, which also makes the sums
 * repeatable. A workgroup owns 64 columns of every `owners`-th word, which spreads the common words.
 * It looks at 64 ids at a time, marks its own in a bit mask, and adds just those rows.
 */
const SCATTER = /* wgsl */ `
  let owner = group % owners;
  let column = group / owners * LANES + lane;
  if (column < size) {
    for (var word = owner; word < words; word += owners) { dTable[word * size + column] = 0.0; }
  }
  for (var first = 0u; first < count; first += LANES) {
    if (first + lane < count) {
      let word = u32(ids[first + lane]);
      if (word < words && word % owners == owner) { atomicOr(&marks[lane / 32u], 1u << (lane % 32u)); }
    }
    workgroupBarrier();
    for (var part = 0u; part < 2u && column < size; part++) {
      for (var bits = atomicLoad(&marks[part]); bits != 0u; bits &= bits - 1u) {
        let row = first + 32u * part + firstTrailingBit(bits);
        dTable[u32(ids[row]) * size + column] += dy[row * size + column];
      }
    }
    workgroupBarrier();
    if (lane < 2u) { atomicStore(&marks[lane], 0u); }
    workgroupBarrier();
  }`;

EMBEDDING.implement<Gpu>('webgpu', {
  forward({ inputs, shape }, gpu) {
    const [words, size] = inputs.table.shape;
    const y = gpu.tensor(shape);
    const gather = /* wgsl */ `
      let word = u32(ids[i / size]);
      y[i] = select(0.0, table[min(word, words - 1u) * size + i % size], word < words);`;
    const jobs = [eachElement(sizeOf(y), gather)];
    gpu.run({ name: 'embedding', read: inputs, write: { y }, sizes: { words, size }, jobs });
    return { output: y };
  },

  backward({ inputs: { table, ids }, dy }, gpu) {
    const [words, size] = table.shape;
    const owners = Math.ceil(words / WORDS_PER_GROUP);
    const dTable = gpu.tensor(table.shape);
    gpu.run({
      name: 'embedding backward',
      read: { ids, dy },
      write: { dTable },
      sizes: { words, size, owners, count: sizeOf(ids) },
      lanes: LANES,
      declarations: 'var<workgroup> marks: array<atomic<u32>, 2>;',
      jobs: [{ groups: owners * Math.ceil(size / LANES), body: SCATTER, cost: 20 * words * size }],
    });
    return { table: dTable };
  },
});
