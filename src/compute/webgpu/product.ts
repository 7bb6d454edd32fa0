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
import { tiling } from './tiling.ts';
import { Trie } from './trie.ts';

export interface Operand {
  /** An element, in terms of `item`, `k`, and `m` (on the left) or `n` (on the right). */
  at: string;
  /** The index that runs along memory. Neighbouring lanes follow it. */
  along: 'm' | 'n' | 'k';
  /** `at` gives that element and the next three `along`, as a shader's `fours` do. */
  four?: boolean;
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

/**
 * Each 4 x 4 block of a stage lies in workgroup memory as four vectors. They run across the depth,
 * unless vectors along it can be loaded whole.
 */
const runsDeep = ({ along, four }: Operand): boolean => along === 'k' && four === true;

/** The first row (or column) of the tile that a lane fetches from, and at which depth. */
function seat(operand: Operand): string {
  if (runsDeep(operand)) return 'vec2u(lane / (deep / 4u), 4u * lane % deep)';
  return operand.along === 'k'
    ? 'vec2u(4u * (lane / deep), lane % deep)'
    : 'vec2u(4u * (lane % quads), lane / quads)';
}

function fetch(side: 'left' | 'right', index: 'm' | 'n', operand: Operand): string {
  const { at, four } = operand;
  // What lies past the last row only reaches sums that are not stored. Past the depth it would count.
  const loads = runsDeep(operand)
    ? [` = select(vec4f(), ${at}, vec4u(0, 1, 2, 3) + k < vec4u(K))`]
    : four
      ? [` = ${at}`]
      : range(4).map((i) => `[${i}] = ${at}`);
  const guarded = loads.map(
    (load, i) => `{
      let ${index} = ${side}First + ${side}Seat.x + ${i}u;
      if (${index} < ${index.toUpperCase()}) { ${side}Next${load}; }
    }`,
  );
  return /* wgsl */ `
    var ${side}Next = vec4f();
    {
      let k = depth + ${side}Seat.y;
      if (k < K) { ${guarded.join('')} }
    }`;
}

const stash = (side: 'left' | 'right'): string =>
  `${side}Tile[(${side}Seat.y + ${side}Seat.x % 4u) * pitch + ${side}Seat.x / 4u] = ${side}Next;`;

/** Adds the four depths from `k` on. */
function multiply({ left, right }: Product): string {
  const block = (tile: string, quad: string, turned: boolean): string => {
    const vectors = range(4).map((i) => `${tile}[(k + ${i}u) * pitch + ${quad}]`);
    return `${turned ? 'transpose' : ''}(mat4x4f(${vectors.join()}))`;
  };
  return /* wgsl */ `
    sums += ${block('rightTile', 'block.y', runsDeep(right))}
      * ${block('leftTile', 'block.x', !runsDeep(left))};`;
}

function bodyOf(given: Product): string {
  const { left, right, store } = given;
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
        for (var k = lane / team * 4u; k < deep; k += LANES / team * 4u) { ${multiply(given)} }
      }
      if (depth >= K) { break; }
      workgroupBarrier();
      ${stash('left')}
      ${stash('right')}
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

const placeOf = ({ at, along, four }: Operand, from: Trie<string>): Trie<string> =>
  from.at(at).at(along).at(four);

export function product(given: Product): Job {
  const { shape, items = 1, left, right, store } = given;
  const { M, N, K } = shape;
  const known = placeOf(right, placeOf(left, bodies)).at(store);
  const cost = 2 * items * M * N * K;
  const groupsOf = (tile: number): number => items * Math.ceil(M / tile) * Math.ceil(N / tile);
  // The largest tile reuses its loads best, so it shrinks only to fit, or to fill the GPU.
  let tile = tiling.largestTile;
  const wanted = groupsWorthHaving(cost, tiling.enoughGroups);
  while (tile > 4 && (tile / 2 >= Math.max(M, N) || groupsOf(tile) < wanted)) {
    tile /= 2;
  }
  const body = (known.value ??= bodyOf(given));
  return { groups: groupsOf(tile), sizes: { M, N, K, tile }, cost, body };
}
