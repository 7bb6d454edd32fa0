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
  return wilson(mean(hits), hits.length);
}

function wilson(value: number, n: number): Measured {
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
  const half = Z * Math.sqrt(variance(values) / n);
  return around(value, Math.max(least, value - half), Math.min(most, value + half), n);
}

/** It is given the indices of the sentences to count. */
export type Statistic = (rows: Int32Array) => number;

/** A figure, and what it comes to on each resample. The resamples depend on their size alone. */
export interface Resampled {
  value: number;
  n: number;
  draws: number[];
}

export function resample(n: number, statistic: Statistic): Resampled {
  return { value: statistic(Int32Array.from(range(n))), n, draws: resamplesOf(n).map(statistic) };
}

export function resampleMean(values: ArrayLike<number>): Resampled {
  return resample(
    values.length,
    (rows) => rows.reduce((total, row) => total + values[row], 0) / rows.length,
  );
}

/** For a statistic that is not a mean. */
export function measureByBootstrap(n: number, statistic: Statistic): Measured {
  const { value, draws } = resample(n, statistic);
  const values = Float64Array.from(draws).sort();
  const tail = Math.floor(0.025 * RESAMPLES) - 1;
  return around(value, values[tail], values[RESAMPLES - 1 - tail], n);
}

/**
 * The paired bootstrap (Koehn 2004) of two figures from the same sentences: a sentence that is
 * hard for both cancels out. The standard error is far steadier than a percentile of 200 draws.
 */
export function measureGain(of: Resampled, over: Resampled): Measured {
  const value = of.value - over.value;
  const half = Z * Math.sqrt(variance(of.draws.map((draw, i) => draw - over.draws[i])));
  return around(value, value - half, value + half, of.n);
}

/** For a statistic of totals, such as BLEU. `counts` has what each sentence adds to each total. */
export function fromTotals(
  counts: readonly number[][],
  statistic: (totals: Float64Array) => number,
): Statistic {
  const size = counts[0].length;
  const flat = new Float64Array(counts.length * size);
  counts.forEach((own, row) => flat.set(own, row * size));
  const totals = new Float64Array(size);
  return (rows) => {
    totals.fill(0);
    for (let i = 0; i < rows.length; i++) {
      for (let j = 0, at = rows[i] * size; j < size; j++) totals[j] += flat[at++];
    }
    return statistic(totals);
  };
}

export function measureFromTotals(
  counts: readonly number[][],
  statistic: (totals: Float64Array) => number,
): Measured {
  return measureByBootstrap(counts.length, fromTotals(counts, statistic));
}

/** Chance is the share of the commonest label, which always guessing it would reach. */
export function measureAccuracy(guesses: Int32Array, labels: Int32Array): Estimate {
  return {
    ...measureShare(labels.map((label, i) => Number(guesses[i] === label))),
    chance: Math.max(...tally(labels).values()) / labels.length,
  };
}

/** The mean over labels of the share that is guessed right. Always guessing one earns only chance. */
export function measureBalancedAccuracy(guesses: Int32Array, labels: Int32Array): Estimate {
  const sizes = tally(labels);
  const hits = Array.from(labels, (label, i) => Number(guesses[i] === label) / sizes.get(label)!);
  const value = sum(hits) / sizes.size;
  // Rare labels weigh more, so the figure is as sure as one from this many sentences (Kish).
  const effective = sizes.size ** 2 / sum([...sizes.values()].map((size) => 1 / size));
  return { ...wilson(value, effective), n: labels.length, chance: 1 / sizes.size };
}

function variance(values: readonly number[]): number {
  const middle = mean(values);
  return sum(values.map((x) => (x - middle) ** 2)) / (values.length - 1);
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
