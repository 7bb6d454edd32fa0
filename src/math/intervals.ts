/** 95% intervals: Wilson's for a share, the normal one for a mean, a bootstrap for the rest. */
import { mean, range, sum, tally } from '../support/arrays.ts';
import { Random } from '../support/random.ts';

/** A figure, its 95% interval, and the number of sentences that it was measured on. */
export interface Measured {
  value: number;
  low: number;
  high: number;
  n: number;
}

/** A score with all that is needed to judge it. */
export interface Estimate extends Measured {
  chance: number;
}

const Z = 1.959964;
const RESAMPLES = 200;

/** `hits` holds a 1 for each success and a 0 for each failure. */
export function measureShare(hits: ArrayLike<number>): Measured {
  const n = hits.length;
  const value = mean(hits);
  const shrink = 1 + (Z * Z) / n;
  const middle = (value + (Z * Z) / (2 * n)) / shrink;
  const half = (Z * Math.sqrt((value * (1 - value)) / n + (Z / (2 * n)) ** 2)) / shrink;
  return around(value, Math.max(0, middle - half), Math.min(1, middle + half), n);
}

/** The interval is cut off at the values that the measure can take. */
export function measureMean(values: readonly number[], least = 0, most = 1): Measured {
  const n = values.length;
  const value = mean(values);
  if (n < 2) return around(value, least, most, n);
  const variance = sum(values.map((x) => (x - value) ** 2)) / (n - 1);
  const half = Z * Math.sqrt(variance / n);
  return around(value, Math.max(least, value - half), Math.min(most, value + half), n);
}

/** For a statistic that is not a mean. It is given the indices of the sentences to count. */
export function measureByBootstrap(n: number, statistic: (rows: Int32Array) => number): Measured {
  const value = statistic(Int32Array.from(range(n)));
  const values = Float64Array.from(resamplesOf(n), statistic).sort();
  const tail = Math.floor(0.025 * RESAMPLES) - 1;
  return around(value, values[tail], values[RESAMPLES - 1 - tail], n);
}

/** For a statistic of totals, such as BLEU. `counts` has what each sentence adds to each total. */
export function measureFromTotals(
  counts: readonly number[][],
  statistic: (totals: Float64Array) => number,
): Measured {
  const size = counts[0].length;
  const flat = Float64Array.from(counts.flat());
  return measureByBootstrap(counts.length, (rows) => {
    const totals = new Float64Array(size);
    for (let i = 0; i < rows.length; i++) {
      for (let j = 0, at = rows[i] * size; j < size; j++) totals[j] += flat[at++];
    }
    return statistic(totals);
  });
}

/** Chance is the share of the commonest label, which always guessing it would reach. */
export function measureAccuracy(guesses: Int32Array, labels: Int32Array): Estimate {
  return {
    ...measureShare(labels.map((label, i) => Number(guesses[i] === label))),
    chance: Math.max(...tally(labels).values()) / labels.length,
  };
}

let resamples: Int32Array[] = [];

/** They depend on `n` alone, and one `n` is asked for many times over, so the last are kept. */
function resamplesOf(n: number): Int32Array[] {
  if (resamples[0]?.length !== n) {
    const random = new Random(0, 'bootstrap');
    resamples = range(RESAMPLES).map(() => new Int32Array(n).map(() => random.below(n)));
  }
  return resamples;
}

function around(value: number, low: number, high: number, n: number): Measured {
  return { value, low: Math.min(low, value), high: Math.max(high, value), n };
}
