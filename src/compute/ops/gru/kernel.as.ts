/**
 * The GRU's recurrence. An item is four rows of the batch. At each step the rows that are still
 * running are moved together, so that the product does no work on padding.
 *
 * Row r's tokens are numbered from `starts[r]`, in the order in which they are visited.
 */
import { sigmoid, tanh } from '../../wasm/maths.as';
import { multiply } from '../../wasm/matmul.as';
import { byRows, packed } from '../../wasm/matrix.as';
import { TILE_ROWS } from '../../wasm/sizes.as';
import { clearRow, copyRow } from '../../wasm/rows.as';
import {
  add,
  all,
  at,
  Floats,
  flushed,
  get,
  intAt,
  Ints,
  madd,
  mul,
  putSome,
  sub,
} from '../../wasm/simd.as';

function lengthOf(starts: Ints, row: i32): i32 {
  return intAt(starts, row + 1) - intAt(starts, row);
}

/** Where a row's step lies in an array of [batch, time]. */
function placeOf(starts: Ints, row: i32, step: i32, time: i32, reverse: bool): i32 {
  return row * time + (reverse ? lengthOf(starts, row) - 1 - step : step);
}

function clearPadding(array: Floats, starts: Ints, row: i32, time: i32, size: i32): void {
  const length = lengthOf(starts, row);
  clearRow(at(array, (row * time + length) * size), (time - length) * size);
}

/** One token. `gates`, if given, gets reset, update, the candidate's sum and the candidate. */
function cell(
  input: Floats,
  sums: Floats,
  state: Floats,
  hidden: i32,
  y: Floats,
  gates: Floats,
): void {
  // Short loops, so that each one's constants and work fit in the registers.
  for (let i = 0; i < 2 * hidden; i += 4)
    putSome(sums, i, 2 * hidden, sigmoid(add(get(input, i), get(sums, i))));
  for (let i = 0; i < hidden; i += 4) {
    const candidate = tanh(
      madd(get(sums, i), get(sums, 2 * hidden + i), get(input, 2 * hidden + i)),
    );
    putSome(y, i, hidden, madd(get(sums, hidden + i), sub(get(state, i), candidate), candidate));
    if (gates) putSome(at(gates, 3 * hidden), i, hidden, candidate);
  }
  if (gates) copyRow(gates, sums, 3 * hidden);
}

export function gru(
  from: i32,
  to: i32,
  inputs: Floats,
  packedWeight: Floats,
  bias: Floats,
  initial: Floats,
  starts: Ints,
  batch: i32,
  time: i32,
  hidden: i32,
  reverse: bool,
  y: Floats,
  previous: Floats,
  gates: Floats,
  states: Floats,
  sums: Floats,
): void {
  const first = from * TILE_ROWS;
  const end = min(to * TILE_ROWS, batch);
  const width = 3 * hidden;
  states = at(states, first * hidden);
  sums = at(sums, first * width);
  const weight = packed(packedWeight, hidden);
  const biases = byRows(bias, 0);
  for (let row = first; row < end; row++) clearPadding(y, starts, row, time, hidden);

  for (let step = 0; step < time; step++) {
    let running = 0;
    for (let row = first; row < end; row++) {
      if (step >= lengthOf(starts, row)) continue;
      const state = at(states, running++ * hidden);
      if (step > 0)
        copyRow(state, at(y, placeOf(starts, row, step - 1, time, reverse) * hidden), hidden);
      else if (initial) copyRow(state, at(initial, row * hidden), hidden);
      else clearRow(state, hidden);
    }
    const depth = step > 0 || initial ? hidden : 0;
    multiply(running, width, depth, byRows(states, hidden), weight, byRows(sums, width), biases);

    running = 0;
    for (let row = first; row < end; row++) {
      if (step >= lengthOf(starts, row)) continue;
      const place = placeOf(starts, row, step, time, reverse);
      const token = intAt(starts, row) + step;
      const state = at(states, running * hidden);
      const saved = gates ? at(gates, token * 4 * hidden) : 0;
      const input = at(inputs, place * width);
      cell(input, at(sums, running * width), state, hidden, at(y, place * hidden), saved);
      if (previous) copyRow(at(previous, token * hidden), state, hidden);
      running++;
    }
  }
}

/** One token. `dPrevious` gets the part of the earlier state's gradient that bypasses the weight. */
function cellBackward(
  gates: Floats,
  previous: Floats,
  dy: Floats,
  dState: Floats,
  hidden: i32,
  dInput: Floats,
  dSums: Floats,
  dPrevious: Floats,
): void {
  for (let i = 0; i < hidden; i += 4) {
    const reset = get(gates, i);
    const update = get(gates, hidden + i);
    const candidate = get(gates, 3 * hidden + i);
    const given = flushed(add(get(dy, i), get(dState, i)));
    const kept = mul(given, update);
    const replaced = sub(given, kept);
    const dCandidate = mul(replaced, sub(all(1), mul(candidate, candidate)));
    const dCandidateSum = mul(dCandidate, reset);
    const dReset = mul(mul(dCandidateSum, get(gates, 2 * hidden + i)), sub(all(1), reset));
    const dUpdate = mul(mul(replaced, update), sub(get(previous, i), candidate));
    putSome(dPrevious, i, hidden, kept);
    putSome(dSums, i, hidden, dReset);
    putSome(at(dSums, hidden), i, hidden, dUpdate);
    putSome(at(dSums, 2 * hidden), i, hidden, dCandidateSum);
    putSome(at(dInput, 2 * hidden), i, hidden, dCandidate);
  }
  copyRow(dInput, dSums, 2 * hidden);
}

/** `dStates` carries each row's gradient back in time, and ends as that of the initial state. */
export function gruBackward(
  from: i32,
  to: i32,
  packedWeight: Floats,
  starts: Ints,
  batch: i32,
  time: i32,
  hidden: i32,
  reverse: bool,
  toInitial: bool,
  previous: Floats,
  gates: Floats,
  dy: Floats,
  dInputs: Floats,
  dSums: Floats,
  dStates: Floats,
  stepSums: Floats,
  stepStates: Floats,
): void {
  const first = from * TILE_ROWS;
  const end = min(to * TILE_ROWS, batch);
  const width = 3 * hidden;
  stepSums = at(stepSums, first * width);
  stepStates = at(stepStates, first * hidden);
  const weight = packed(packedWeight, width);
  clearRow(at(dStates, first * hidden), (end - first) * hidden);
  for (let row = first; row < end; row++) clearPadding(dInputs, starts, row, time, width);

  for (let step = time - 1; step >= 0; step--) {
    let running = 0;
    for (let row = first; row < end; row++) {
      if (step >= lengthOf(starts, row)) continue;
      const place = placeOf(starts, row, step, time, reverse);
      const token = intAt(starts, row) + step;
      const sums = at(stepSums, running * width);
      cellBackward(
        at(gates, token * 4 * hidden),
        at(previous, token * hidden),
        at(dy, place * hidden),
        at(dStates, row * hidden),
        hidden,
        at(dInputs, place * width),
        sums,
        at(stepStates, running * hidden),
      );
      copyRow(at(dSums, token * width), sums, width);
      running++;
    }
    if (step === 0 && !toInitial) return;
    const earlier = byRows(stepStates, hidden);
    multiply(running, hidden, width, byRows(stepSums, width), weight, earlier, earlier);

    running = 0;
    for (let row = first; row < end; row++) {
      if (step >= lengthOf(starts, row)) continue;
      copyRow(at(dStates, row * hidden), at(stepStates, running++ * hidden), hidden);
    }
  }
}
