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
