/** Reads an outcome that was stored before reports had verdicts, gains and resamples. */
import { strongestProbe } from '../../src/evaluation/frame.ts';
import type { Report, RewriteScores } from '../../src/evaluation/report.ts';
import { byMeasure } from '../../src/evaluation/text-scores.ts';
import type { Measured } from '../../src/math/intervals.ts';
import type { Outcome } from './experiment.ts';

export function withLaterFields(outcome: Outcome): Outcome {
  const { report } = outcome;
  if (!report || report.verdict) return outcome;
  const { scores, crossValidated, rewriting } = report;
  const later: Partial<Report> = {
    strongestProbe: {
      style: scores.style && strongestProbe(scores.style),
      content: strongestProbe(scores.content, crossValidated),
    },
    rewriting: rewriting && {
      ...rewriting,
      overall: withGain(rewriting.overall),
      directions: rewriting.directions.map(withGain),
    },
    resamples: report.resamples ?? [],
  };
  return { ...outcome, report: { ...report, ...later }, earlierMeasures: true };
}

function withGain<Scores extends RewriteScores>(scores: Scores): Scores {
  const { model, copying } = scores;
  return {
    ...scores,
    gain:
      scores.gain ??
      byMeasure((key) => (model[key] ? unpairedGain(model[key], copying[key]!) : null)),
  };
}

/** It leaves out 0 only where the two intervals lie apart, which asks more than a paired test does. */
export function unpairedGain(of: Measured, over: Measured): Measured {
  return {
    value: of.value - over.value,
    low: of.low - over.high,
    high: of.high - over.low,
    n: of.n,
  };
}
