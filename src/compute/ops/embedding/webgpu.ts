/** `embedding` in WGSL. */
import { sizeOf } from '../../shapes.ts';
import type { Gpu } from '../../webgpu/gpu.ts';
import type { Script } from '../../webgpu/script.ts';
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
        dTable[u32(ids[row]) * size + column] += dy(row * size + column);
      }
    }
    workgroupBarrier();
    if (lane < 2u) { atomicStore(&marks[lane], 0u); }
    workgroupBarrier();
  }`;

EMBEDDING.implement<Gpu>('webgpu', {
  // A formula, so that dropout joins it.
  forward({ inputs, shape }, gpu) {
    const [table, ids] = [inputs.table, inputs.ids].map((x) => gpu.formulas.operand(x));
    const at = (index: string, script: Script): string => {
      const [words, size] = table.shape.map((length) => script.size(length));
      const word = script.let(`u32(${script.element(ids, script.let(`${index} / ${size}`))})`);
      const place = script.let(`min(${word}, ${words} - 1u) * ${size} + ${index} % ${size}`);
      return `select(0.0, ${script.element(table, place)}, ${word} < ${words})`;
    };
    return { output: gpu.formulas.defer(shape, { operands: [table, ids], rereads: true, at })! };
  },

  backward({ inputs: { table, ids }, dy }, gpu) {
    const [words, size] = table.shape;
    const owners = Math.ceil(words / WORDS_PER_GROUP);
    const dTable = gpu.tensor(table.shape);
    gpu.run({
      name: 'embedding backward',
      read: { ids },
      inline: { dy },
      write: { dTable },
      sizes: { words, size, owners, count: sizeOf(ids) },
      lanes: LANES,
      declarations: 'var<workgroup> marks: array<atomic<u32>, 2>;',
      jobs: [{ groups: owners * Math.ceil(size / LANES), body: SCATTER, cost: 20 * words * size }],
    });
    return { table: dTable };
  },
});
