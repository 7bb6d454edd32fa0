/**
 * How rewrites stand against copying. A score over several directions can mislead: where one style
 * is the longer, copying is too long one way and too short the other, and the totals let that cancel.
 */
import { sum } from '../support/arrays.ts';
import { standingOf, type Standing } from './comparison.ts';
import type { RewriteReport } from './report.ts';

type Scored = Pick<RewriteReport, 'overall' | 'directions'>;

/** The whole counts only where its directions bear it out. Null if there is no gain to go by. */
export function standingOverall(
  { overall, directions }: Scored,
  key: 'bleu' | 'chrF',
): Standing | null {
  const whole = overall.gain[key];
  if (!whole) return null;
  const gains = directions.flatMap(({ gain }) => gain[key] ?? []);
  if (gains.length < directions.length) return standingOf(whole);
  const [first, ...others] = gains.map((gain) => standingOf(gain));
  if (first !== 'not shown' && others.every((other) => other === first)) return first;
  const together = sum(gains.map(({ value, n }) => value * n));
  return together * whole.value > 0 ? standingOf(whole) : 'not shown';
}

/** There and back, where each has a gain in BLEU. Of many directions, one would win or lose by luck. */
export function bothWays({ directions }: Scored): RewriteReport['directions'] {
  return directions.length === 2 && directions.every(({ gain }) => gain.bleu) ? directions : [];
}
