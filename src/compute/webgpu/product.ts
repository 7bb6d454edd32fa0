/**
 * The matrix product, with its loads and its store given as WGSL, so that transposes, heads, biases
 * and activations cost no pass of their own.
 *
 * A workgroup makes a 64 x 64 tile of the result, and each lane keeps 4 x 4 of it in registers. The
 * operands pass through workgroup memory 16 deep, and the next 16 are fetched while those multiply.
 */
import { range } from '../../support/arrays.ts';
import type { Job } from './shader.ts';

export interface Operand {
  /** An element, in terms of `item`, `k`, and `m` (on the left) or `n` (on the right). */
  at: string;
  /** The index that runs along memory. Neighbouring lanes follow it. */
  along: 'm' | 'n' | 'k';
}

export interface Product {
  /** [M, K] by [K, N]; the WGSL knows them by these names. */
  shape: { M: number; N: number; K: number };
  /** How many such products there are. */
  items?: number;
  left: Operand;
  right: Operand;
  /** Statements that put away the `value` at `item`, `m`, `n`. */
  store: string;
}

/** Which four rows (or columns) of the tile a lane fetches, and at which depth. */
function seat({ along }: Operand): string {
  return along === 'k' ? 'vec2u(lane / 16u, lane % 16u)' : 'vec2u(lane % 16u, lane / 16u)';
}

function fetch(side: 'left' | 'right', index: 'm' | 'n', { at }: Operand): string {
  const elements = range(4).map(
    (i) => `{
      let ${index} = ${side}First + 4u * ${side}Seat.x + ${i}u;
      if (${index} < ${index.toUpperCase()}) { ${side}Next[${i}] = ${at}; }
    }`,
  );
  return /* wgsl */ `
    var ${side}Next = vec4f();
    {
      let k = depth + ${side}Seat.y;
      if (k < K) { ${elements.join('')} }
    }`;
}

function bodyOf({ left, right, store }: Product): string {
  return /* wgsl */ `
    let across = (N + 63u) / 64u;
    let down = (M + 63u) / 64u;
    let item = group / (across * down);
    let leftFirst = 64u * (group / across % down);
    let rightFirst = 64u * (group % across);
    let leftSeat = ${seat(left)};
    let rightSeat = ${seat(right)};
    let corner = vec2u(leftFirst + 4u * (lane / 16u), rightFirst + 4u * (lane % 16u));
    let inside = corner.x < M && corner.y < N;

    var sums = mat4x4f();
    for (var depth = 0u; depth < K + 16u; depth += 16u) {
      ${fetch('left', 'm', left)}
      ${fetch('right', 'n', right)}
      if (depth > 0u && inside) {
        for (var k = 0u; k < 16u; k++) {
          let a = leftTile[k * 17u + lane / 16u];
          let b = rightTile[k * 17u + lane % 16u];
          sums += mat4x4f(a.x * b, a.y * b, a.z * b, a.w * b);
        }
      }
      if (depth >= K) { break; }
      workgroupBarrier();
      // Rows of 17 keep lanes that differ in depth out of each other's memory banks.
      leftTile[leftSeat.y * 17u + leftSeat.x] = leftNext;
      rightTile[rightSeat.y * 17u + rightSeat.x] = rightNext;
      workgroupBarrier();
    }

    // Taken from the front and shifted along: indexing by a variable would spill them to memory.
    for (var m = corner.x; m < min(corner.x + 4u, M); m++) {
      var four = sums[0];
      sums = mat4x4f(sums[1], sums[2], sums[3], four);
      for (var n = corner.y; n < min(corner.y + 4u, N); n++) {
        let value = four.x;
        four = four.yzwx;
        ${store}
      }
    }`;
}

const bodies = new Map<string, string>();

export function product(given: Product): Job {
  const { shape, items = 1, left, right, store } = given;
  const key = [left.at, left.along, right.at, right.along, store].join();
  const body = bodies.get(key) ?? bodyOf(given);
  bodies.set(key, body);
  return {
    groups: items * Math.ceil(shape.M / 64) * Math.ceil(shape.N / 64),
    sizes: shape,
    cost: 2 * items * shape.M * shape.N * shape.K,
    body,
  };
}
