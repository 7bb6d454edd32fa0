import type { Measured } from '../../src/math/intervals.ts';

/** It leaves out 0 only where the two intervals lie apart, which asks more than a paired test does. */
export function unpairedGain(of: Measured, over: Measured): Measured {
  return {
    value: of.value - over.value,
    low: of.low - over.high,
    high: of.high - over.low,
    n: of.n,
  };
}
