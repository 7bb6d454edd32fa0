/** The patterns that shaders are made of, apart from the matrix product. */
import { type Job, LANES } from './shader.ts';

/** Runs `body` for each index `i` below `count`. */
export function eachElement(count: number, body: string): Job {
  return {
    groups: Math.ceil(count / LANES),
    sizes: { count },
    cost: 20 * count,
    body: /* wgsl */ `
      let i = group * LANES + lane;
      if (i < count) { ${body} }`,
  };
}

/** The head of a loop in which a row's team shares out the columns `i`. */
export const EACH_COLUMN = 'for (var i = member; i < span; i += team)';

/**
 * Gives each `row`, which begins at index `start`, to a `team` of neighbouring lanes: the wider the
 * row, the larger the team. Every lane runs `body`, since reductions need them all. Past the last
 * row `span` is 0, and the last row's index stands in. Just one lane of a real row `leads`.
 */
export function eachRow(rows: number, width: number, body: string): Job {
  const team = Math.min(LANES, 2 ** Math.ceil(Math.log2(Math.max(1, width / 4))));
  return {
    groups: Math.ceil((rows * team) / LANES),
    sizes: { rows, width, team },
    cost: 60 * rows * width,
    body: /* wgsl */ `
      let seat = group * (LANES / team) + lane / team;
      let row = min(seat, rows - 1u);
      let start = row * width;
      let member = lane % team;
      let leads = member == 0u && seat < rows;
      var span = select(0u, width, seat < rows);
      ${body}`,
  };
}

/** Within `eachRow`: declares `name` as the sum of `term` over the row's columns `i`. */
export function rowSum(name: string, term: string): string {
  return /* wgsl */ `
    var ${name} = 0.0;
    ${EACH_COLUMN} { ${name} += ${term}; }
    ${name} = teamSum(${name}, lane, team);`;
}

/** Within `eachRow`: declares `peak` and `total`, so that the softmax is `exp(logit - peak) / total`. */
export function rowSoftmax(logit: string): string {
  return /* wgsl */ `
    var peak = LOWEST;
    ${EACH_COLUMN} { peak = max(peak, ${logit}); }
    peak = teamMax(peak, lane, team);
    ${rowSum('total', `exp(${logit} - peak)`)}`;
}

/**
 * Sums `term` over the rows `m` of each column `n`, and hands each sum to `store` as `value`.
 * A workgroup takes 16 columns, with 16 lanes to each.
 */
export function columnSums(rows: number, columns: number, term: string, store: string): Job {
  return {
    groups: Math.ceil(columns / 16),
    sizes: { M: rows, N: columns },
    cost: 20 * rows * columns,
    body: /* wgsl */ `
      let n = group * 16u + lane % 16u;
      var share = 0.0;
      if (n < N) {
        for (var m = lane / 16u; m < M; m += 16u) { share += ${term}; }
      }
      partials[lane] = share;
      workgroupBarrier();
      if (lane < 16u && n < N) {
        var value = 0.0;
        for (var other = lane; other < LANES; other += 16u) { value += partials[other]; }
        ${store}
      }`,
  };
}
