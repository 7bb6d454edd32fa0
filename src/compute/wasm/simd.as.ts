/**
 * Four floats at a time, in short words. @inline all
 *
 * A row need not be a whole number of vectors long. Reading past its end is safe, since the heap
 * ends in a margin, but the extra lanes must be kept out of sums (`only`) and of memory (`putSome`).
 */

/** Addresses in bytes, unsigned since the memory may pass 2 GiB. 0 stands for "none". */
export type Floats = u32;
export type Ints = u32;

/** The address of element `index`. */
export function at(array: u32, index: i32): u32 {
  return array + (u32(index) << 2);
}

export function floatAt(array: Floats, index: i32): f32 {
  return load<f32>(at(array, index));
}

export function setFloat(array: Floats, index: i32, value: f32): void {
  store<f32>(at(array, index), value);
}

export function intAt(array: Ints, index: i32): i32 {
  return load<i32>(at(array, index));
}

export function setInt(array: Ints, index: i32, value: i32): void {
  store<i32>(at(array, index), value);
}

/** A row's length, kept within its array whatever the caller gave. */
export function lengthAt(lengths: Ints, row: i32, most: i32): i32 {
  return min(max(intAt(lengths, row), 0), most);
}

export function get(array: Floats, index: i32): v128 {
  return v128.load(at(array, index));
}

export function put(array: Floats, index: i32, value: v128): void {
  v128.store(at(array, index), value);
}

/** Stores the lanes that fall before `end`. */
export function putSome(array: Floats, index: i32, end: i32, value: v128): void {
  const address = at(array, index);
  const left = end - index;
  if (left >= 4) {
    v128.store(address, value);
  } else {
    if (left > 0) v128.store32_lane(address, value, 0);
    if (left > 1) v128.store32_lane(address, value, 1, 4);
    if (left > 2) v128.store32_lane(address, value, 2, 8);
  }
}

/** `putSome` for a cache line's worth. */
export function putStrip(
  array: Floats,
  index: i32,
  end: i32,
  a: v128,
  b: v128,
  c: v128,
  d: v128,
): void {
  putSome(array, index, end, a);
  putSome(array, index + 4, end, b);
  putSome(array, index + 8, end, c);
  putSome(array, index + 12, end, d);
}

/** The first `count` lanes of `value`, and the rest of `otherwise`. */
export function only(value: v128, count: i32, otherwise: v128): v128 {
  if (count >= 4) return value;
  return pick(i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(count)), value, otherwise);
}

export function all(value: f32): v128 {
  return f32x4.splat(value);
}

export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

export function div(a: v128, b: v128): v128 {
  return f32x4.div(a, b);
}

/** a b + c, as one instruction in the build that has it. */
export function madd(a: v128, b: v128, c: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) return f32x4.relaxed_madd(a, b, c);
  return add(mul(a, b), c);
}

/** One instruction, unlike `f32x4.max`. A NaN in `a` is passed on; one in `b` is not. */
export function larger(a: v128, b: v128): v128 {
  return f32x4.pmax(a, b);
}

export function smaller(a: v128, b: v128): v128 {
  return f32x4.pmin(a, b);
}

export function pick(mask: v128, whereSet: v128, otherwise: v128): v128 {
  return v128.bitselect(whereSet, otherwise, mask);
}

export function sumOfLanes(x: v128): f32 {
  const pairs = add(x, v128.shuffle<f32>(x, x, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

export function largestLane(x: v128): f32 {
  const pairs = f32x4.max(x, v128.shuffle<f32>(x, x, 2, 3, 0, 1));
  return max(f32x4.extract_lane(pairs, 0), f32x4.extract_lane(pairs, 1));
}

/**
 * Zero in place of anything below 1e-24. WebAssembly cannot turn denormal numbers off, and on x86
 * each one costs about a hundred cycles; this leaves room for a few more products before them.
 */
export function flushed(x: v128): v128 {
  return v128.andnot(x, f32x4.lt(f32x4.abs(x), all(1e-24)));
}
