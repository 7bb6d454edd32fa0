/** What many kernels do to one row of floats. */
import { decay } from './maths.as';
import {
  add,
  all,
  Floats,
  get,
  larger,
  largestLane,
  madd,
  mul,
  only,
  put,
  putSome,
  sub,
  sumOfLanes,
} from './simd.as';

// `memory.copy` and `memory.fill` leave WebAssembly, which costs more than a short row does.
export function copyRow(target: Floats, source: Floats, size: i32): void {
  for (let i = 0; i < size; i += 4) putSome(target, i, size, get(source, i));
}

export function clearRow(row: Floats, size: i32): void {
  for (let i = 0; i < size; i += 4) putSome(row, i, size, all(0));
}

/** target = factor source */
export function scaleRow(target: Floats, source: Floats, factor: f32, size: i32): void {
  for (let i = 0; i < size; i += 4) putSome(target, i, size, mul(get(source, i), all(factor)));
}

/** target += factor source */
export function addRow(target: Floats, source: Floats, factor: f32, size: i32): void {
  for (let i = 0; i < size; i += 4) {
    putSome(target, i, size, madd(get(source, i), all(factor), get(target, i)));
  }
}

export function sumOfRow(row: Floats, size: i32): f32 {
  let sum = all(0);
  for (let i = 0; i < size; i += 4) sum = add(sum, only(get(row, i), size - i, all(0)));
  return sumOfLanes(sum);
}

export function dot(a: Floats, b: Floats, size: i32): f32 {
  let sum = all(0);
  for (let i = 0; i < size; i += 4) {
    sum = madd(only(get(a, i), size - i, all(0)), only(get(b, i), size - i, all(0)), sum);
  }
  return sumOfLanes(sum);
}

/** Passes over NaN, which shows up anyway once it is subtracted from. */
export function largestOfRow(row: Floats, size: i32): f32 {
  let even = all(-Infinity);
  let odd = even;
  let i = 0;
  for (; i + 8 <= size; i += 8) {
    even = larger(even, get(row, i));
    odd = larger(odd, get(row, i + 4));
  }
  for (; i < size; i += 4) even = larger(even, only(get(row, i), size - i, even));
  return largestLane(larger(even, odd));
}

/** target = e^(source - largest), a softmax but for its divisor, which is returned. */
export function exponentiateRow(target: Floats, source: Floats, largest: f32, size: i32): f32 {
  let sum = all(0);
  let i = 0;
  for (; i + 4 <= size; i += 4) {
    const value = decay(sub(get(source, i), all(largest)));
    put(target, i, value);
    sum = add(sum, value);
  }
  if (i < size) {
    const value = decay(only(sub(get(source, i), all(largest)), size - i, all(-Infinity)));
    putSome(target, i, size, value);
    sum = add(sum, value);
  }
  return sumOfLanes(sum);
}

export function softmaxRow(target: Floats, source: Floats, size: i32): void {
  const sum = exponentiateRow(target, source, largestOfRow(source, size), size);
  scaleRow(target, target, 1 / sum, size);
}
