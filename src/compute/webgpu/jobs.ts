/** The patterns that shaders are made of, apart from the matrix product. */
import { type Job, LANES } from './shader.ts';
import { remembering } from './trie.ts';

/** About as many as a laptop's GPU runs at once. */
const ENOUGH_GROUPS = 64;
/** With less to do than this, a workgroup spends its time starting and ending. */
const LEAST_COST = 150_000;

/** How many workgroups a job of this cost should at least be shared among. */
export const groupsWorthHaving = (cost: number, enough = ENOUGH_GROUPS): number =>
  Math.min(enough, Math.floor(cost / LEAST_COST));

const forElements = remembering(
  (body: string) => /* wgsl */ `
    let i = group * LANES + lane;
    if (i < count) { ${body} }`,
);

/** Runs `body` for each index `i` below `count`. */
export function eachElement(count: number, body: string): Job {
  const groups = Math.ceil(count / LANES);
  return { groups, sizes: { count }, cost: 20 * count, body: forElements(body) };
}

const forRows = remembering(
  (body: string) => /* wgsl */ `
    let seat = group * (LANES / team) + lane / team;
    let row = min(seat, rows - 1u);
    let start = row * width;
    let member = lane % team;
    let leads = member == 0u && seat < rows;
    var span = select(0u, width, seat < rows);
    ${body}`,
);

/** The head of a loop in which a row's team shares out the columns `i`. */
export const eachColumn = (i: string): string =>
  `for (var ${i} = member; ${i} < span; ${i} += team)`;
export const EACH_COLUMN = eachColumn('i');

/**
 * Gives each `row`, which begins at index `start`, to a `team` of neighbouring lanes: the wider the
 * row, the larger the team. Every lane runs `body`, since reductions need them all. Past the last
 * row `span` is 0, and the last row's index stands in. Just one lane of a real row `leads`.
 */
export function eachRow(rows: number, width: number, body: string): Job {
  // With lanes to spare, none takes a second column.
  const columnsEach = rows * width > ENOUGH_GROUPS * LANES ? 4 : 1;
  const team = Math.min(LANES, 2 ** Math.ceil(Math.log2(Math.max(1, width / columnsEach))));
  return {
    groups: Math.ceil((rows * team) / LANES),
    sizes: { rows, width, team },
    cost: 60 * rows * width,
    body: forRows(body),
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

const forColumns = remembering(
  (term: string, store: string) => /* wgsl */ `
    let n = group * strip + lane % strip;
    var share = 0.0;
    if (n < N) {
      for (var m = lane / strip; m < M; m += LANES / strip) { share += ${term}; }
    }
    partials[lane] = share;
    workgroupBarrier();
    if (lane < strip && n < N) {
      var value = 0.0;
      for (var other = lane; other < LANES; other += strip) { value += partials[other]; }
      ${store}
    }`,
);

/**
 * Sums `term` over the rows `m` of each column `n`, and hands each sum to `store` as `value`.
 * A workgroup takes a `strip` of 16 columns, or a narrower one if they are tall and few.
 */
export function columnSums(rows: number, columns: number, term: string, store: string): Job {
  const cost = 20 * rows * columns;
  let strip = 16;
  while (strip > 1 && Math.ceil(columns / strip) < groupsWorthHaving(cost)) strip /= 2;
  const body = forColumns(term, store);
  return { groups: Math.ceil(columns / strip), sizes: { M: rows, N: columns, strip }, cost, body };
}
