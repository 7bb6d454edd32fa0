/** Whether one run beats another: the paired bootstrap of two reports, from their resamples alone. */
import { measureGain, type Measured } from '../math/intervals.ts';
import { sha256Of } from '../support/hash.ts';
import { toJsonBytes } from '../support/json.ts';
import { MEASURES, type Aim } from './measures.ts';
import type { Report, Resamples } from './report.ts';

const SIGNIFICANT_DIGITS = 5;

type Scope = Pick<Resamples, 'of' | 'direction'>;
export type Standing = 'better' | 'worse' | 'not shown';

export interface Difference extends Scope {
  measure: keyof typeof MEASURES;
  first: number;
  second: number;
  /** The first less the second. */
  gain: Measured;
}

/** `sentences` is whatever must be the same in another report for the two to be paired. */
export function resamplesOf(
  scope: Scope,
  sentences: unknown,
  scores: Resamples['scores'],
): Resamples {
  const rounded = Object.entries(scores).map(([key, { draws, ...rest }]) => [
    key,
    { ...rest, draws: draws.map((draw) => Number(draw.toPrecision(SIGNIFICANT_DIGITS))) },
  ]);
  return {
    ...scope,
    sentences: sha256Of(toJsonBytes(sentences)).slice(0, 16),
    scores: Object.fromEntries(rounded),
  };
}

/** Every measure that both took on the very same sentences. A report from 1.0.0 has none to offer. */
export function compareReports(
  first: Partial<Pick<Report, 'resamples'>>,
  second: Partial<Pick<Report, 'resamples'>>,
): Difference[] {
  return (first.resamples ?? []).flatMap(({ of, direction, sentences, scores }) => {
    const other = second.resamples?.find((own) => own.of === of && own.sentences === sentences);
    return (Object.keys(MEASURES) as Difference['measure'][]).flatMap((measure) => {
      const [a, b] = [scores[measure], other?.scores[measure]];
      if (!a || !b) return [];
      return { of, direction, measure, first: a.value, second: b.value, gain: measureGain(a, b) };
    });
  });
}

/** A gain is claimed only where its whole interval lies on one side of nothing. */
export function standingOf({ low, high }: Measured, aim: Aim = 'high'): Standing {
  if (low <= 0 && high >= 0) return 'not shown';
  return low > 0 === (aim === 'high') ? 'better' : 'worse';
}

export function aimOf({ of, measure }: Pick<Difference, 'of' | 'measure'>): Aim {
  const { aim } = MEASURES[measure];
  return typeof aim === 'string' ? aim : aim[of === 'style' ? 'style' : 'content'];
}
