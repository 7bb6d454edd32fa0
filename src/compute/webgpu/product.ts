/**
 * The matrix product, with its loads and its store given as WGSL, so that transposes, heads, biases
 * and activations cost no pass of their own.
 *
 * A workgroup makes a square tile of the result, and each lane keeps 4 x 4 of it in registers. The
 * operands pass through workgroup memory a stage at a time, and the next is fetched while those
 * multiply. A tile of 64 takes all 256 lanes. A smaller one takes fewer, so several slices of lanes
 * share out the depth and add up at the end: split-K, with no second dispatch.
 */
import { range } from '../../support/arrays.ts';
import { groupsWorthHaving } from './jobs.ts';
import type { Job } from './shader.ts';
import { Trie } from './trie.ts';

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
  return along === 'k' ? 'vec2u(lane / deep, lane % deep)' : 'vec2u(lane % quads, lane / quads)';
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

const multiply = (k: string, pitch: string): string => /* wgsl */ `
  let a = leftTile[${k} * ${pitch} + block.x];
  let b = rightTile[${k} * ${pitch} + block.y];
  sums += mat4x4f(a.x * b, a.y * b, a.z * b, a.w * b);`;

function bodyOf({ left, right, store }: Product): string {
  return /* wgsl */ `
    let quads = tile / 4u;
    let team = quads * quads;
    let deep = LANES / quads;
    // Longer rows keep lanes that differ in depth out of each other's memory banks.
    let pitch = quads + u32(quads >= 4u);
    let across = (N + tile - 1u) / tile;
    let down = (M + tile - 1u) / tile;
    let item = group / (across * down);
    let leftFirst = tile * (group / across % down);
    let rightFirst = tile * (group % across);
    let leftSeat = ${seat(left)};
    let rightSeat = ${seat(right)};
    let block = vec2u(lane % team / quads, lane % quads);
    let inside = leftFirst + 4u * block.x < M && rightFirst + 4u * block.y < N;

    var sums = mat4x4f();
    for (var depth = 0u; depth < K + deep; depth += deep) {
      ${fetch('left', 'm', left)}
      ${fetch('right', 'n', right)}
      if (depth > 0u && inside) {
        if (tile == 64u) {
          // Constant bounds, which a compiler can unroll.
          for (var k = 0u; k < 16u; k++) { ${multiply('k', '17u')} }
        } else {
          for (var k = lane / team; k < deep; k += LANES / team) { ${multiply('k', 'pitch')} }
        }
      }
      if (depth >= K) { break; }
      workgroupBarrier();
      leftTile[leftSeat.y * pitch + leftSeat.x] = leftNext;
      rightTile[rightSeat.y * pitch + rightSeat.x] = rightNext;
      workgroupBarrier();
    }

    // Each lane hands in its rows in turn, and neighbouring lanes store neighbouring sums.
    for (var row = 0u; row < min(4u, M - leftFirst); row++) {
      workgroupBarrier();
      leftTile[lane] = sums[0];
      // Shifted along: indexing by a variable would spill them to memory.
      sums = mat4x4f(sums[1], sums[2], sums[3], sums[0]);
      workgroupBarrier();
      for (var cell = lane; cell < 4u * team; cell += LANES) {
        let m = leftFirst + 4u * (cell / tile) + row;
        let n = rightFirst + cell % tile;
        if (m < M && n < N) {
          var value = 0.0;
          for (var i = cell / 4u; i < LANES; i += team) { value += leftTile[i][cell % 4u]; }
          ${store}
        }
      }
    }`;
}

const bodies = new Trie<string>();

export function product(given: Product): Job {
  const { shape, items = 1, left, right, store } = given;
  const { M, N, K } = shape;
  const known = bodies.at(left.at).at(left.along).at(right.at).at(right.along).at(store);
  const cost = 2 * items * M * N * K;
  const groupsOf = (tile: number): number => items * Math.ceil(M / tile) * Math.ceil(N / tile);
  // The largest tile reuses its loads best, so it shrinks only to fit, or to fill the GPU.
  let tile = 64;
  while (tile > 4 && (tile / 2 >= Math.max(M, N) || groupsOf(tile) < groupsWorthHaving(cost))) {
    tile /= 2;
  }
  const body = (known.value ??= bodyOf(given));
  return { groups: groupsOf(tile), sizes: { M, N, K, tile }, cost, body };
}
