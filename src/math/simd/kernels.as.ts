/**
 * The loops in which probes and maps spend their time, four floats at a time (AssemblyScript).
 * Arguments of type `usize` are addresses. Rows are padded to a multiple of 8 floats.
 */

/** Rows of `b` taken at a time: few enough to stay in the cache. */
const DEPTH_AT_ONCE = 128;

/** c += a b. The entry of `a` in row i and column k is at `i * aRow + k * aDepth` floats. */
export function addProduct(
  a: usize,
  aRow: i32,
  aDepth: i32,
  b: usize,
  c: usize,
  rows: i32,
  depth: i32,
  width: i32,
): void {
  const down = usize(4 * aRow);
  const along = usize(4 * aDepth);
  const stride = usize(4 * width);
  for (let done = 0; done < depth; done += DEPTH_AT_ONCE) {
    const some = min(DEPTH_AT_ONCE, depth - done);
    let row = 0;
    for (; row + 4 <= rows; row += 4) {
      for (let column: usize = 0; column < stride; column += 32) {
        addTile(a + row * down, down, along, b + column, c + row * stride + column, stride, some);
      }
    }
    for (; row < rows; row++) addRow(a + row * down, along, b, c + row * stride, stride, some);
    a += some * along;
    b += some * stride;
  }
}

/** Four rows by eight columns, whose sums stay in registers. */
// prettier-ignore
function addTile(a: usize, down: usize, along: usize, b: usize, c: usize, stride: usize, depth: i32): void {
  let l0 = f32x4.splat(0), r0 = l0, l1 = l0, r1 = l0, l2 = l0, r2 = l0, l3 = l0, r3 = l0;
  for (let k = 0; k < depth; k++, a += along, b += stride) {
    const left = v128.load(b), right = v128.load(b, 16);
    let x = v128.load32_splat(a);
    l0 = f32x4.add(l0, f32x4.mul(x, left)); r0 = f32x4.add(r0, f32x4.mul(x, right));
    x = v128.load32_splat(a + down);
    l1 = f32x4.add(l1, f32x4.mul(x, left)); r1 = f32x4.add(r1, f32x4.mul(x, right));
    x = v128.load32_splat(a + 2 * down);
    l2 = f32x4.add(l2, f32x4.mul(x, left)); r2 = f32x4.add(r2, f32x4.mul(x, right));
    x = v128.load32_splat(a + 3 * down);
    l3 = f32x4.add(l3, f32x4.mul(x, left)); r3 = f32x4.add(r3, f32x4.mul(x, right));
  }
  addEight(c, l0, r0);
  addEight(c + stride, l1, r1);
  addEight(c + 2 * stride, l2, r2);
  addEight(c + 3 * stride, l3, r3);
}

function addEight(c: usize, left: v128, right: v128): void {
  v128.store(c, f32x4.add(v128.load(c), left));
  v128.store(c, f32x4.add(v128.load(c, 16), right), 16);
}

/** A lone row uses each entry of `b` once, so it reads them in the order in which they lie. */
function addRow(a: usize, along: usize, b: usize, c: usize, stride: usize, depth: i32): void {
  for (let k = 0; k < depth; k++, a += along, b += stride) {
    const x = v128.load32_splat(a);
    for (let at: usize = 0; at < stride; at += 16) {
      v128.store(c + at, f32x4.add(v128.load(c + at), f32x4.mul(x, v128.load(b + at))));
    }
  }
}

export function squaredDistance(a: usize, b: usize, width: i32): f32 {
  let sums = f32x4.splat(0);
  for (let at: usize = 0; at < usize(4 * width); at += 16) {
    const difference = f32x4.sub(v128.load(a + at), v128.load(b + at));
    sums = f32x4.add(sums, f32x4.mul(difference, difference));
  }
  return sumOfLanes(sums);
}

/** Zeroes `values` wherever `gate` is not positive: ReLU, and its gradient. */
export function keepWherePositive(values: usize, gate: usize, count: i32): void {
  for (let at: usize = 0; at < usize(4 * count); at += 16) {
    const open = f32x4.gt(v128.load(gate + at), f32x4.splat(0));
    v128.store(values + at, v128.and(v128.load(values + at), open));
  }
}

/** A step of AdamW with its usual betas. Each weight is first multiplied by `keep`. */
export function descend(
  weights: usize,
  gradient: usize,
  means: usize,
  squares: usize,
  count: i32,
  step: f32,
  keep: f32,
): void {
  for (let at: usize = 0; at < usize(4 * count); at += 16) {
    // Without this nudge the averages of a dead unit would turn denormal, and very slow.
    const g = f32x4.add(v128.load(gradient + at), f32x4.splat(1e-15));
    const mean = inline.always(approach(means + at, g, 0.1));
    const square = inline.always(approach(squares + at, f32x4.mul(g, g), 0.001));
    const scale = f32x4.add(f32x4.sqrt(square), f32x4.splat(1e-8));
    const move = f32x4.div(f32x4.mul(f32x4.splat(step), mean), scale);
    const kept = f32x4.mul(f32x4.splat(keep), v128.load(weights + at));
    v128.store(weights + at, f32x4.sub(kept, move));
  }
}

/** Moves a running average toward `value`, and gives it. */
function approach(average: usize, value: v128, share: f32): v128 {
  const old = v128.load(average);
  const moved = f32x4.add(old, f32x4.mul(f32x4.splat(share), f32x4.sub(value, old)));
  v128.store(average, moved);
  return moved;
}

/**
 * t-SNE's unnormalised push on each point from all the others, exactly; gives the normaliser.
 * `points` and `pushes` have a row of x and a row of y. A third row of `points` is 1, or 0 in padding.
 */
export function repel(points: usize, pushes: usize, width: i32): f64 {
  const stride = usize(4 * width);
  let normaliser: f64 = 0;
  for (let i: usize = 0; i < stride && load<f32>(points + 2 * stride + i) > 0; i += 4) {
    const x = v128.load32_splat(points + i);
    const y = v128.load32_splat(points + stride + i);
    let total = f32x4.splat(0);
    let pushX = total;
    let pushY = total;
    // Each pair is met once, and pushes both ways. Of the point's own four, only those after it count.
    let counts = f32x4.gt(f32x4(0, 4, 8, 12), f32x4.splat(f32(i & 15)));
    for (let j = i & ~15; j < stride; j += 16) {
      const dx = f32x4.sub(x, v128.load(points + j));
      const dy = f32x4.sub(y, v128.load(points + stride + j));
      const squared = f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy));
      const present = v128.and(counts, v128.load(points + 2 * stride + j));
      const closeness = f32x4.div(present, f32x4.add(squared, f32x4.splat(1)));
      const strength = f32x4.mul(closeness, closeness);
      const alongX = f32x4.mul(strength, dx);
      const alongY = f32x4.mul(strength, dy);
      total = f32x4.add(total, closeness);
      pushX = f32x4.add(pushX, alongX);
      pushY = f32x4.add(pushY, alongY);
      v128.store(pushes + j, f32x4.sub(v128.load(pushes + j), alongX));
      v128.store(pushes + stride + j, f32x4.sub(v128.load(pushes + stride + j), alongY));
      counts = i32x4.splat(-1);
    }
    store<f32>(pushes + i, load<f32>(pushes + i) + sumOfLanes(pushX));
    store<f32>(pushes + stride + i, load<f32>(pushes + stride + i) + sumOfLanes(pushY));
    normaliser += 2 * sumOfLanes(total);
  }
  return normaliser;
}

function sumOfLanes(x: v128): f32 {
  const pairs = f32x4.add(x, v128.shuffle<f32>(x, x, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}
