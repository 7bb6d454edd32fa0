/** `embedding` in WGSL. */
import { range } from '../../../support/arrays.ts';
import { sizeOf } from '../../shapes.ts';
import type { Gpu } from '../../webgpu/gpu.ts';
import type { Script } from '../../webgpu/script.ts';
import { EMBEDDING } from './op.ts';

const WORDS_PER_GROUP = 16;
const LANES = 64;
/** A common word's rows are fetched this many at a time, since each is a long wait. */
const AHEAD = 4;

const DECLARATIONS = /* wgsl */ `
  var<workgroup> marks: array<atomic<u32>, 2>;
  var<workgroup> slots: array<u32, LANES>;
  var<workgroup> totals: array<array<f32, LANES>, ${WORDS_PER_GROUP}>;`;

const fetch = (i: number): string => /* wgsl */ `
  let real${i} = bits != 0u;
  let at${i} = 32u * part + select(0u, firstTrailingBit(bits), real${i});
  let term${i} = dy((first + at${i}) * size + column);
  bits &= bits - 1u;`;

const add = (i: number): string => `if (real${i}) { totals[slots[at${i}]][lane] += term${i}; }`;

/**
 * WGSL has no atomic floats, so every element of the gradient has one owner, which also makes the sums
 * repeatable. A workgroup owns 64 columns of every `owners`-th word, which spreads the common words.
 * It looks at 64 ids at a time, marks its own in a bit mask, and adds just those rows.
 */
const SCATTER = /* wgsl */ `
  let owner = group % owners;
  let column = group / owners * LANES + lane;
  for (var first = 0u; first < count; first += LANES) {
    if (first + lane < count) {
      let word = u32(ids[first + lane]);
      slots[lane] = word / owners;
      if (word < words && word % owners == owner) { atomicOr(&marks[lane / 32u], 1u << (lane % 32u)); }
    }
    workgroupBarrier();
    for (var part = 0u; part < 2u && column < size; part++) {
      var bits = atomicLoad(&marks[part]);
      while (bits != 0u) {
        ${range(AHEAD).map(fetch).join('')}
        ${range(AHEAD).map(add).join('')}
      }
    }
    workgroupBarrier();
    if (lane < 2u) { atomicStore(&marks[lane], 0u); }
    workgroupBarrier();
  }
  for (var word = owner; word < words && column < size; word += owners) {
    dTable[word * size + column] = totals[word / owners][lane];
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
      declarations: DECLARATIONS,
      jobs: [{ groups: owners * Math.ceil(size / LANES), body: SCATTER, cost: 20 * words * size }],
    });
    return { table: dTable };
  },
});
