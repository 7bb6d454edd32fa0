/**
 * `gru` in WGSL. A lane owns one hidden unit of up to four batch rows, so each weight that it loads
 * serves four products, and the rows' states reach it through workgroup memory. It takes fewer rows
 * where four would leave most of the GPU without a workgroup.
 *
 * Up to 256 units, a workgroup holds whole states and loops over time: a lane then reads back only
 * what it wrote itself, and the sequence is one dispatch. Above that the same shader runs once a step.
 */
import { range } from '../../../support/arrays.ts';
import type { Gpu } from '../../webgpu/gpu.ts';
import { columnSums, eachElement, groupsWorthHaving } from '../../webgpu/jobs.ts';
import { product } from '../../webgpu/product.ts';
import { LANES, type Shader } from '../../webgpu/shader.ts';
import { GRU } from './op.ts';

const DECLARATIONS = /* wgsl */ `
  var<workgroup> staged: array<vec4f, LANES>;

  // Where a row's nth step lies in [batch, time]. Steps past its length map to its padding.
  fn spotOf(row: u32, nth: u32, time: u32, reverse: u32) -> u32 {
    let count = u32(lengths[row]);
    return row * time + select(nth, count - 1u - nth, reverse == 1u && nth < count);
  }`;

/** Repeats statements for the lane's four rows. They see `row`, its `count` of steps, and `slot`. */
const eachOfFourRows = (statements: string): string =>
  range(4)
    .map(
      (slot) => `{
        const slot = ${slot};
        let row = firstRow + slot;
        let count = counts[slot];
        if (slot < height && row < batch) { ${statements} }
      }`,
    )
    .join('');

const SET_OUT = /* wgsl */ `
  let firstRow = height * (group / parts);
  let unit = group % parts * LANES + lane;
  let rows = min(vec4u(0, 1, 2, 3) + firstRow, vec4u(min(firstRow + height, batch) - 1u));
  let counts = vec4u(vec4i(lengths[rows.x], lengths[rows.y], lengths[rows.z], lengths[rows.w]));
  let longest = max(max(counts.x, counts.y), max(counts.z, counts.w));`;

/** A lane waits far longer for a weight than it computes with it, so it asks for this many at once. */
const AHEAD = 8;

/**
 * Streams a vector of `hidden` elements for each of the four rows past every lane. `fetch` sets
 * `fetched[slot]` to element `k`. Each of `sums` then gains all four of element `k`, times its weight.
 */
function stream(fetch: string, sums: Record<string, string>): string {
  const terms = range(AHEAD).flatMap((i) =>
    Object.entries(sums).map(([sum, weight]) => ({ i, sum, weight })),
  );
  // Past the end the elements are zeros, and the last weight stands in.
  const loads = terms.map(
    ({ i, sum, weight }) =>
      `var ${sum}${i}: f32; { let k = min(first + next + ${i}u, hidden - 1u); ${sum}${i} = ${weight}; }`,
  );
  return /* wgsl */ `
    for (var first = 0u; first < hidden; first += LANES) {
      var fetched = vec4f();
      if (first + lane < hidden) {
        let k = first + lane;
        ${eachOfFourRows(fetch)}
      }
      workgroupBarrier();
      staged[lane] = fetched;
      workgroupBarrier();
      if (unit < hidden) {
        for (var next = 0u; next < min(LANES, hidden - first); next += ${AHEAD}u) {
          ${loads.join('')}
          ${terms.map(({ i, sum }) => `${sum} += staged[next + ${i}u] * ${sum}${i};`).join('')}
        }
      }
    }`;
}

/** What the backward pass needs of a step, each `hidden` long: r, z, n, g_n and the state before. */
const KEPT = 5;
const kept = (part: number): string => `kept[(spot * ${KEPT}u + ${part}u) * hidden + unit]`;
const gateAt = (part: number): string => `(spot * 3u + ${part}u) * hidden + unit`;
const gate = (tensor: string, part: number): string => `${tensor}[${gateAt(part)}]`;

function forwardBody(hasInitial: boolean, recording: boolean): string {
  const stateBefore = (unit: string): string => /* wgsl */ `
    var before = ${hasInitial ? `initial[row * hidden + ${unit}]` : '0.0'};
    if (turn > 0u) { before = y[spotOf(row, turn - 1u, time, reverse) * hidden + ${unit}]; }`;
  const keep = ['reset', 'update', 'candidate', 'stateN', 'before']
    .map((name, part) => `${kept(part)} = ${name};`)
    .join('');
  return /* wgsl */ `
    ${SET_OUT}
    for (var turn = firstTurn; turn < endTurn; turn++) {
      var r = vec4f();
      var z = vec4f();
      var n = vec4f();
      if (turn < longest) {
        ${stream(`${stateBefore('k')} fetched[slot] = before;`, {
          r: 'transposed[k * 3u * hidden + unit]',
          z: 'transposed[(k * 3u + 1u) * hidden + unit]',
          n: 'transposed[(k * 3u + 2u) * hidden + unit]',
        })}
      }
      if (unit < hidden) {
        ${eachOfFourRows(`
          let spot = spotOf(row, turn, time, reverse);
          var state = 0.0;
          if (turn < count) {
            ${stateBefore('unit')}
            let reset = sigmoid(inputs(${gateAt(0)}) + r[slot] + bias[unit]);
            let update = sigmoid(inputs(${gateAt(1)}) + z[slot] + bias[hidden + unit]);
            let stateN = n[slot] + bias[2u * hidden + unit];
            let candidate = safeTanh(inputs(${gateAt(2)}) + reset * stateN);
            state = mix(candidate, before, update);
            ${recording ? keep : ''}
          } else {
            ${recording ? `${kept(4)} = 0.0;` : ''}
          }
          y[spot * hidden + unit] = state;`)}
      }
    }`;
}

const FORWARD = [false, true].map((hasInitial) =>
  [false, true].map((recording) => forwardBody(hasInitial, recording)),
);

/**
 * Each turn first finishes the step `later`, by passing its gates' gradients back through the weights,
 * and then begins the step before it. `carried` is the state's gradient, and in the end the initial one's.
 */
const BACKWARD = /* wgsl */ `
  ${SET_OUT}
  for (var turn = firstTurn; turn < endTurn; turn++) {
    let later = time - turn;
    var through = vec4f();
    for (var part = 0u; part < 3u && later < longest; part++) {
      ${stream(
        'fetched[slot] = dGates[(spotOf(row, later, time, reverse) * 3u + part) * hidden + k];',
        { through: 'weight[(part * hidden + k) * hidden + unit]' },
      )}
    }
    if (unit < hidden) {
      ${eachOfFourRows(`
        var dState = 0.0;
        if (later < count) { dState = carried[row * hidden + unit] + through[slot]; }
        if (later > 0u) {
          let spot = spotOf(row, later - 1u, time, reverse);
          var d = vec4f(); // of input_r, input_z, input_n and g_n
          if (later <= count) {
            let reset = ${kept(0)};
            let update = ${kept(1)};
            let candidate = ${kept(2)};
            dState += dy(spot * hidden + unit);
            d.z = dState * (1.0 - update) * (1.0 - candidate * candidate);
            d.w = d.z * reset;
            d.x = d.w * ${kept(3)} * (1.0 - reset);
            d.y = dState * (${kept(4)} - candidate) * update * (1.0 - update);
            dState *= update;
          }
          ${gate('dInputs', 0)} = d.x; ${gate('dInputs', 1)} = d.y; ${gate('dInputs', 2)} = d.z;
          ${gate('dGates', 0)} = d.x; ${gate('dGates', 1)} = d.y; ${gate('dGates', 2)} = d.w;
        }
        carried[row * hidden + unit] = dState;`)}
    }
  }`;

interface Sweep extends Pick<Shader, 'name' | 'read' | 'inline' | 'write'> {
  /** [batch, time, hidden] */
  shape: number[];
  reverse: boolean;
  turns: number;
  body: string;
}

function sweep(gpu: Gpu, { name, read, inline, write, shape, reverse, turns, body }: Sweep): void {
  const [batch, time, hidden] = shape;
  const lanes = [64, 128].find((enough) => hidden <= enough) ?? LANES;
  const parts = Math.ceil(hidden / lanes);
  const atOnce = parts === 1 ? turns : 1;
  const cost = 6 * batch * hidden * hidden * atOnce;
  let height = 4;
  while (height > 1 && Math.ceil(batch / height) * parts < groupsWorthHaving(cost)) height /= 2;
  for (let firstTurn = 0; firstTurn < turns; firstTurn += atOnce) {
    const endTurn = firstTurn + atOnce;
    gpu.run({
      name,
      read,
      inline,
      write,
      sizes: { batch, time, hidden, reverse: Number(reverse), parts, height, firstTurn, endTurn },
      lanes,
      declarations: DECLARATIONS,
      jobs: [{ groups: Math.ceil(batch / height) * parts, body, cost }],
    });
  }
}

GRU.implement<Gpu>('webgpu', {
  forward({ inputs: { weight, inputs, ...read }, attrs: { reverse }, shape, recording }, gpu) {
    const [batch, time, hidden] = shape;
    // So that neighbouring lanes load neighbouring weights.
    const transposed = gpu.tensor([hidden, 3 * hidden]);
    const transpose = 'transposed[i] = weight[i % (3u * hidden) * hidden + i / (3u * hidden)];';
    gpu.run({
      name: 'gru transpose',
      read: { weight },
      write: { transposed },
      sizes: { hidden },
      jobs: [eachElement(3 * hidden * hidden, transpose)],
    });

    const y = gpu.tensor(shape);
    const saved = recording ? [gpu.tensor([batch, time, KEPT, hidden])] : [];
    sweep(gpu, {
      name: 'gru',
      read: { ...read, transposed },
      inline: { inputs },
      write: { y, kept: saved[0] },
      shape,
      reverse,
      turns: time,
      body: FORWARD[Number(read.initial !== null)][Number(recording)],
    });
    gpu.free(transposed);
    return { output: y, saved };
  },

  backward(call, gpu) {
    const { inputs, attrs, saved, dy } = call;
    const [batch, time, hidden] = dy.shape;
    const gradients = gpu.gradientsFor(call);
    const { weight: dWeight, bias: dBias } = gradients;
    const dGates = gpu.tensor(inputs.inputs.shape);
    const dInputs = gradients.inputs ?? gpu.tensor(inputs.inputs.shape);
    const carried = gradients.initial ?? gpu.tensor([batch, hidden]);
    sweep(gpu, {
      name: 'gru backward',
      read: { weight: inputs.weight, lengths: inputs.lengths, kept: saved[0] },
      inline: { dy },
      write: { dGates, dInputs, carried },
      shape: dy.shape,
      reverse: attrs.reverse,
      turns: gradients.initial ? time + 1 : time,
      body: BACKWARD,
    });
    gpu.run({
      name: 'gru weight gradients',
      fours: { dGates, kept: saved[0] },
      write: { dWeight, dBias },
      jobs: [
        dWeight &&
          product({
            shape: { M: 3 * hidden, N: hidden, K: batch * time },
            left: { at: 'dGates(k * M + m)', along: 'm', four: true },
            right: { at: `kept((k * ${KEPT}u + 4u) * N + n)`, along: 'n', four: true },
            store: 'dWeight[m * N + n] = value;',
          }),
        dBias && columnSums(batch * time, 3 * hidden, 'dGatesOne(m * N + n)', 'dBias[n] = value;'),
      ],
    });
    gpu.free(dGates);
    if (!gradients.inputs) gpu.free(dInputs);
    if (!gradients.initial) gpu.free(carried);
    return gradients;
  },
});
