/** Elementary functions of four floats, good to about 1e-7. All pass NaN on. @inline all */
import { add, all, div, larger, madd, mul, pick, smaller, sub } from './simd.as';

/** Adding this rounds to a whole number n, and leaves n + 127 in the lowest bits. */
const ROUNDER: f32 = 12583039;
const LOG2_E: f32 = 1.442695041;
/** ln 2 in two parts, so that n times the first is exact. */
const LN2_HIGH: f32 = 0.693359375;
const LN2_LOW: f32 = -2.1219444e-4;

/** e^x for x in [-87, 88], as 2^n e^r with |r| at most ln 2 / 2; or e^x - 1, precise near 0. */
function expInRange(x: v128, lessOne: bool = false): v128 {
  const rounded = madd(x, all(LOG2_E), all(ROUNDER));
  const n = sub(rounded, all(ROUNDER));
  const r = madd(n, all(-LN2_LOW), madd(n, all(-LN2_HIGH), x));
  let series = madd(all(0.00828929), r, all(0.04189782));
  series = madd(series, r, all(0.16667652));
  series = madd(series, r, all(0.4999915));
  series = madd(series, r, all(0.9999997));
  const power = i32x4.shl(rounded, 23);
  return madd(series, mul(r, power), lessOne ? sub(power, all(1)) : power);
}

export function exp(x: v128): v128 {
  // In two factors, so that it overflows and underflows where a float does.
  const inner = smaller(larger(x, all(-87)), all(88));
  return mul(expInRange(inner), expInRange(smaller(larger(sub(x, inner), all(-20)), all(20))));
}

/** e^x for x <= 0, as a softmax needs it. Below e^-40 it is 0, which keeps denormals away. */
export function decay(x: v128): v128 {
  return v128.andnot(expInRange(larger(x, all(-41))), f32x4.lt(x, all(-40)));
}

export function log(x: v128): v128 {
  // x = 2^n m with m within a factor of sqrt 2 of 1, and ln m = 2 artanh((m - 1) / (m + 1)).
  const tiny = f32x4.lt(x, all(f32.MIN_NORMAL_VALUE));
  const normal = pick(tiny, mul(x, all(8388608)), x);
  const exponent = i32x4.shr_s(i32x4.sub(normal, all(0.70710678)), 23);
  const m = i32x4.sub(normal, i32x4.shl(exponent, 23));
  const n = sub(f32x4.convert_i32x4_s(exponent), v128.and(tiny, all(23)));
  const s = div(sub(m, all(1)), add(m, all(1)));
  const s2 = mul(s, s);
  let series = madd(all(2.0 / 9), s2, all(2.0 / 7));
  series = madd(series, s2, all(2.0 / 5));
  series = madd(series, s2, all(2.0 / 3));
  series = madd(series, s2, all(2));
  const result = madd(n, all(LN2_HIGH), madd(series, s, mul(n, all(LN2_LOW))));
  const ordinary = v128.and(f32x4.gt(x, all(0)), f32x4.lt(x, all(Infinity)));
  const special = pick(f32x4.eq(x, all(0)), all(-Infinity), f32x4.sqrt(x));
  return pick(ordinary, result, special);
}

export function sigmoid(x: v128): v128 {
  const clamped = smaller(larger(x, all(-40)), all(40));
  return div(all(1), add(all(1), expInRange(f32x4.neg(clamped))));
}

export function tanh(x: v128): v128 {
  const rise = expInRange(smaller(larger(add(x, x), all(-20)), all(20)), true);
  return div(rise, add(rise, all(2)));
}

export function elu(x: v128): v128 {
  return pick(f32x4.gt(x, all(0)), x, expInRange(larger(smaller(x, all(0)), all(-20)), true));
}

export function softplus(x: v128): v128 {
  const small = exp(f32x4.neg(f32x4.abs(x)));
  const sum = add(all(1), small);
  // The last term puts back what rounding took from 1 + small.
  return add(larger(x, all(0)), add(log(sum), div(sub(small, sub(sum, all(1))), sum)));
}

/** e^(-x² / 2) */
function bell(x: v128): v128 {
  return decay(mul(mul(x, x), all(-0.5)));
}

/** The standard normal distribution function, by Abramowitz and Stegun's formula 7.1.26 for erf. */
function normalBelow(x: v128, bellOfX: v128): v128 {
  const t = div(all(1), madd(f32x4.abs(x), all(0.3275911 * 0.70710678), all(1)));
  let series = madd(all(1.061405429 / 2), t, all(-1.453152027 / 2));
  series = madd(series, t, all(1.421413741 / 2));
  series = madd(series, t, all(-0.284496736 / 2));
  series = madd(series, t, all(0.254829592 / 2));
  const tail = mul(mul(series, t), bellOfX);
  return pick(f32x4.gt(x, all(0)), sub(all(1), tail), tail);
}

export function gelu(x: v128): v128 {
  return mul(x, normalBelow(x, bell(x)));
}

export function geluSlope(x: v128): v128 {
  const bellOfX = bell(x);
  return madd(mul(x, bellOfX), all(0.39894228), normalBelow(x, bellOfX));
}
